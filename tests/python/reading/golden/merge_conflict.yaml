states:
<<<<<<< ours
  A:
=======
  B:
>>>>>>> theirs
