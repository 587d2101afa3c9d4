creatures:
  - {name: Dog, hd: 1, image: Dog.PNG}
