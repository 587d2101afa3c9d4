creatures:
  - name: Rook
<<<<<<< HEAD
    hd: 1
=======
    hd: 2
>>>>>>> theirs
