states:
	A:
