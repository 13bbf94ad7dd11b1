machine: Lonely
