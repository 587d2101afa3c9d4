- name: Rook
  hd: 1
