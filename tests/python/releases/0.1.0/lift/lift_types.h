typedef int Floor;
