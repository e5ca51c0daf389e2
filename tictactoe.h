// A board is a char[3][3], indexed [row][col] from the top left. A cell holds '@' while it is
// open, and then a player's token: 'x' or 'o' against the computer, 'X' or 'O' between two people.
// The functions take it by reference, (&board), so that the compiler checks both of its sizes.
#ifndef TICTACTOE_H
#define TICTACTOE_H

#if __cplusplus < 201703L
#error "This program needs C++17: compile with -std=c++17"
#endif

#include <cstddef>
#include <iostream>
#include <optional>
#include <random>
#include <string_view>

constexpr char kOpen = '@';

struct Cell {
    std::size_t row;
    std::size_t col;
};

// A row, a column or a diagonal.
struct Line {
    Cell cells[3];
    std::string_view name; // a literal, such as "down the first column": a view keeps no copy
};

enum class Status { Unfinished, Win, Draw };

struct Result {
    Status status;
    char winner; // kOpen unless the status is Win
    Line line;   // nameless unless the status is Win
};

// How a board is drawn.
struct Style {
    std::string_view left;  // before each row
    std::string_view right; // after each row
    std::string_view rule;  // between two rows
    char open;              // in place of an open cell
};

constexpr Style kPlain = {"", "", "--|---|--", kOpen};
constexpr Style kFramed = {" | ", " |", "---------------", ' '};

// Says how the game stands. Of two complete lines it names the first: rows from the top, then
// columns from the left, then the diagonal from the top left, then the other.
Result checkWinner(const char (&board)[3][3]);

// Draws the board, and a blank line under it. Colour uses a terminal's escape codes.
void printBoard(const char (&board)[3][3], std::ostream& out = std::cout,
                const Style& style = kPlain, bool colour = false);

// Picks an open cell with one random number from rng. A full board gives no cell, and takes none.
// So that a seed keeps its game, list the open cells row by row and take open[rng() % open.size()].
std::optional<Cell> computerMove(const char (&board)[3][3], std::mt19937& rng);

// The whole game, on std::cin, std::cout and std::cerr: main, as `make build/game.o` renames it.
// At a terminal it prints differently, so give it one answer a line and look only for messages.
int gameMain(int argc, char* argv[]);

#endif
