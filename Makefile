# Keep to GNU make 3.81, the version that macOS ships.
CXXFLAGS ?= -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow
COMPILE = $(CXX) -std=c++17 $(CXXFLAGS)

.PHONY: run sample clean

tictactoe: tictactoe.cpp tictactoe.h
	$(COMPILE) tictactoe.cpp $(LDFLAGS) -o $@

run: tictactoe
	@./tictactoe

# With this seed the computer happens to make the moves of the assignment's sample.
sample: tictactoe
	@printf '%s\n' x 0 0 0 1 1 0 1 1 2 0 | ./tictactoe --seed 165

clean:
	rm -rf tictactoe build
