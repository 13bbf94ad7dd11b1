# Runs the platformer as a user would. Its files land in the working folder.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Headless.cmake")

# The autopilot has only the keys, and wins. No window is open, yet the picture is drawn.
file(REMOVE platformer.bmp quest.sav)
game(0 --screenshot platformer.bmp)
expect("${output}" "Exploring.*Cutscene.Challenge.*Fight.*Won: lives 3, [^\n]* warden 0\n$")
file(READ platformer.bmp start LIMIT 2 HEX)
expect("${start}" "^424d$")
file(REMOVE platformer.bmp)

# Stopped in the fight, it continues from a pause with all as it was, and then wins.
game(0 --frames 5400 --save quest.sav)
string(REGEX MATCH "([0-9.]+)  Fight(: [^\n]* warden [1-5][0-9]\n)$" stopped "${output}")
expect("${stopped}" "Fight")
set(paused "^ *${CMAKE_MATCH_1}  Paused${CMAKE_MATCH_2}")
game(0 --headless --save quest.sav)
expect("${output}" "${paused}.*Won")

# A save that cannot be written leaves the one before it.
file(SHA256 quest.sav before)
file(MAKE_DIRECTORY quest.sav.new)
game(1 --frames 100 --save quest.sav)
file(REMOVE_RECURSE quest.sav.new)
expect("${output}" "platformer: cannot write quest.sav")
file(SHA256 quest.sav after)
expect("${after}" "${before}")

file(WRITE quest.sav "notes")
game(1 --headless --save quest.sav)
expect("${output}" "LoadError")
expect("${output}" "platformer: quest.sav is damaged")
file(READ quest.sav kept)
expect("${kept}" "^notes$")

game(2 --seed 1)
expect("${output}" "--seed is not an option\nusage: platformer")
