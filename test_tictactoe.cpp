// In order: the cases to copy, the three functions, the dialogue, two sessions, the code of play.
// The #if leaves this file empty where no catch.hpp is found, so that g++ *.cpp builds the game.
#if __has_include(<catch.hpp>)
#include "tictactoe.h"
#include <catch.hpp>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using Catch::Contains;
using Catch::EndsWith;
CATCH_REGISTER_ENUM(Status, Status::Unfinished, Status::Win, Status::Draw)

constexpr std::size_t kUsualRoom = 100'000;
enum class Terminal { None = -1, Input = 0, Output = 1 }; // as isatty numbers the files

// What the game finds around it. Most cases leave this alone, and play as if through pipes.
struct Setup {
    Terminal terminal = Terminal::None;
    const char* term = "TERM=xterm";
    const char* noColor = "NO_COLOR"; // a name alone leaves the variable unset
    std::size_t room = kUsualRoom;    // for the output, in bytes
};
constexpr Setup kAtTerminal = {Terminal::Input};

struct Run {
    int exitCode;
    std::string out;
    std::string err;
};

// Runs the game. The answers are the token, then a row and a column for each move: "x  0 0  1 2".
// "\n" is Enter. Rows and columns are 0 to 2 against the computer, and 1 to 3 with --two-player.
// The game stops where the answers do, so a case need not play to the end.
Run play(const std::string& options, const std::string& answers, const Setup& setup = {});

// What printBoard(board) writes to std::cout. Unlike a stringstream, it cuts off endless output.
std::string printed(const char (&board)[3][3]);

// ---- The cases to copy ----

TEST_CASE("Three tokens in a line win") {
    const char board[3][3] = {
        {'x', 'o', 'o'},
        {'x', 'x', 'o'},
        {'x', '@', '@'},
    };
    REQUIRE(checkWinner(board).status == Status::Win);
    REQUIRE(checkWinner(board).winner == 'x');
}

TEST_CASE("A full board without a line is a draw") {
    const char board[3][3] = {
        {'x', 'o', 'x'},
        {'x', 'o', 'o'},
        {'o', 'x', 'x'},
    };
    REQUIRE(checkWinner(board).status == Status::Draw);
    REQUIRE(checkWinner(board).line.name.empty());
}

TEST_CASE("A full board with a line is a win and not a draw") {
    const char board[3][3] = {
        {'x', 'o', 'x'},
        {'x', 'o', 'o'},
        {'x', 'x', 'o'},
    };
    REQUIRE(checkWinner(board).status == Status::Win);
}

TEST_CASE("The board is printed to the given stream or else to standard output") {
    const char board[3][3] = {{'x', 'o', '@'}, {'@', 'x', '@'}, {'o', '@', '@'}};
    INFO("printBoard must write to out, use style.left, right, rule and open, and end\n"
         "with a blank line. Every cell and space must match. Use colour only if asked.\n"
         "If you changed kOpen or how the board looks, change the tests too.");
    REQUIRE(printed(board) == "x | o | @\n"
                              "--|---|--\n"
                              "@ | x | @\n"
                              "--|---|--\n"
                              "o | @ | @\n\n");

    std::ostringstream given;
    printBoard(board, given);
    REQUIRE(given.str() == printed(board));

    const char capitals[3][3] = {{'X', '@', 'O'}, {'@', 'X', '@'}, {'O', '@', '@'}};
    std::ostringstream framed;
    printBoard(capitals, framed, kFramed);
    REQUIRE(framed.str() == " | X |   | O |\n"
                            "---------------\n"
                            " |   | X |   |\n"
                            "---------------\n"
                            " | O |   |   |\n\n");
}

TEST_CASE("An unfinished game has no winner and no line") {
    const char board[3][3] = {{'x', 'o', 'x'}, {'x', 'o', 'o'}, {'o', 'x', '@'}};
    REQUIRE(checkWinner(board).status == Status::Unfinished);
    REQUIRE(checkWinner(board).winner == '@');
    REQUIRE(checkWinner(board).line.name.empty());
    const char centreOpen[3][3] = {{'x', 'o', 'x'}, {'x', '@', 'o'}, {'o', 'x', 'o'}};
    REQUIRE(checkWinner(centreOpen).status == Status::Unfinished);
}

TEST_CASE("Three open cells in a line do not win") {
    const char board[3][3] = {{'@', '@', '@'}, {'@', '@', '@'}, {'@', '@', '@'}};
    REQUIRE(checkWinner(board).status == Status::Unfinished);
}

TEST_CASE("With seed 165 the computer answers row 0 column 0 with row 0 column 1") {
    const char board[3][3] = {{'x', '@', '@'}, {'@', '@', '@'}, {'@', '@', '@'}};
    INFO("computerMove must list the open cells of rows and columns 0 to 2, row by row,\n"
         "and take open[rng() % open.size()].");
    constexpr int kSeed = 165;
    constexpr int kTries = 5; // a computerMove that uses rand() is right by luck one time in eight
    for (int i = 0; i < kTries; ++i) {
        std::mt19937 rng(kSeed);
        const Cell cell = computerMove(board, rng).value();
        REQUIRE(cell.row == 0);
        REQUIRE(cell.col == 1);
    }
}

TEST_CASE("After a move the turn passes to the other player") {
    REQUIRE_THAT(play("--two-player", "x  1 1").out, Contains("Player 2: O - move"));
    REQUIRE_THAT(play("--two-player", "o  1 1").out, Contains("Player 1: O - move")); // X starts
    // The computer takes its turn, and then X is asked again.
    REQUIRE_THAT(play("--seed 165", "x  1 1").out, EndsWith("X player enter your ROW \n"));
}

TEST_CASE("An occupied cell is refused and the same player is asked again") {
    // With seed 165, the computer answers 0 0 with 0 1. X asks for that cell, and then for 0 2.
    const Run run = play("--seed 165", "x  0 0  0 1  0 2");
    REQUIRE_THAT(run.out, Contains("o has selected 0, 1 already try again!\n"
                                   "X player enter your ROW"));
    REQUIRE_THAT(run.out, Contains("x | o | x"));
}

TEST_CASE("A player's own cell is refused too") {
    // X takes row 2, column 3. After O's move, X asks for it again, and then for row 2, column 1.
    const Run run = play("--two-player", "x  2 3  1 1  2 3  2 1");
    REQUIRE_THAT(run.out, Contains("X has selected 2, 3 already try again!\nPlayer 1: X - move"));
    REQUIRE_THAT(run.out, Contains(" | X |   | X |"));
}

TEST_CASE("A number off the board is refused and the question is asked again") {
    REQUIRE_THAT(play("--seed 165", "x\n3\n").out,
                 Contains("Enter a number from 0 to 2, try again!\nX player enter your ROW"));
}

// ---- The three functions ----

TEST_CASE("No loop runs off the board") {
    // The board is the middle one of three, so we choose what a slip such as row <= 3 reads.
    // It starts with one open cell, since a computerMove may skip its loops for a full board.
    const char oneOpen[3][3] = {{'@', 'o', 'x'}, {'o', 'x', 'x'}, {'o', 'x', 'o'}};
    for (const char outside : {'@', 'x', 'o'}) { // to fake an open cell, or a line
        CAPTURE(outside);
        char boards[3][3][3];
        std::memset(boards, outside, sizeof boards);
        std::memcpy(boards[1], oneOpen, sizeof oneOpen);
        std::mt19937 rng(1);
        REQUIRE(computerMove(boards[1], rng).value().row == 0);
        boards[1][0][0] = 'x'; // now the board is full
        REQUIRE(checkWinner(boards[1]).status == Status::Draw);
        INFO("A full board must give no cell: computerMove must then return std::nullopt.");
        REQUIRE_FALSE(computerMove(boards[1], rng).has_value());
    }
}

struct WonBoard {
    char board[3][3];
    std::string line;
};
const WonBoard kWins[] = {
    {{{'x', 'x', 'x'}, {'@', '@', '@'}, {'@', '@', '@'}}, "across the first row"},
    {{{'@', '@', '@'}, {'x', 'x', 'x'}, {'@', '@', '@'}}, "across the second row"},
    {{{'@', '@', '@'}, {'@', '@', '@'}, {'x', 'x', 'x'}}, "across the third row"},
    {{{'x', '@', '@'}, {'x', '@', '@'}, {'x', '@', '@'}}, "down the first column"},
    {{{'@', 'x', '@'}, {'@', 'x', '@'}, {'@', 'x', '@'}}, "down the second column"},
    {{{'@', '@', 'x'}, {'@', '@', 'x'}, {'@', '@', 'x'}}, "down the third column"},
    {{{'x', '@', '@'}, {'@', 'x', '@'}, {'@', '@', 'x'}}, "on the diagonal from the top left"},
    {{{'@', '@', 'x'}, {'@', 'x', '@'}, {'x', '@', '@'}}, "on the diagonal from the top right"},
    // Each of these has the named line, and the one that is next in the header's order.
    {{{'x', 'x', 'x'}, {'x', 'x', 'x'}, {'@', '@', '@'}}, "across the first row"},
    {{{'@', '@', '@'}, {'x', 'x', 'x'}, {'x', 'x', 'x'}}, "across the second row"},
    {{{'x', '@', '@'}, {'x', '@', '@'}, {'x', 'x', 'x'}}, "across the third row"},
    {{{'x', 'x', '@'}, {'x', 'x', '@'}, {'x', 'x', '@'}}, "down the first column"},
    {{{'@', 'x', 'x'}, {'@', 'x', 'x'}, {'@', 'x', 'x'}}, "down the second column"},
    {{{'x', '@', 'x'}, {'@', 'x', 'x'}, {'@', '@', 'x'}}, "down the third column"},
    {{{'x', '@', 'x'}, {'@', 'x', '@'}, {'x', '@', 'x'}}, "on the diagonal from the top left"},
};

TEST_CASE("A win gives the name and the cells of its first line") {
    for (const char token : {'x', 'o', 'X', 'O'}) {
        for (WonBoard won : kWins) {
            for (auto& row : won.board) {
                std::replace(row, row + 3, 'x', token);
            }
            INFO(token << " wins " << won.line << ":\n" << printed(won.board));
            const Result result = checkWinner(won.board);
            REQUIRE(result.status == Status::Win);
            REQUIRE(result.winner == token);
            INFO("The first line counts: checkWinner must try rows, columns, then diagonals.\n"
                 "It must set line.cells, and give line.name a literal: a view keeps no copy.");
            REQUIRE(std::string(result.line.name) == won.line);
            for (const Cell cell : result.line.cells) {
                REQUIRE(won.board[cell.row][cell.col] == token);
                won.board[cell.row][cell.col] = '@'; // so that no cell counts twice
            }
        }
    }
}

TEST_CASE("In colour each token shows in each cell") {
    for (const std::string shown : {"38;5;166mx", "38;5;32mo", "38;5;166mX", "38;5;32mO"}) {
        for (int cell = 0; cell < 3 * 3; ++cell) {
            char board[3][3] = {{'@', '@', '@'}, {'@', '@', '@'}, {'@', '@', '@'}};
            board[cell / 3][cell % 3] = shown.back(); // the token, which follows its colour's code
            for (const Style& style : {kPlain, kFramed}) {
                std::ostringstream coloured;
                printBoard(board, coloured, style, true);
                // Unlike an INFO, this hint covers the next assertion alone.
                UNSCOPED_INFO(
                    "In colour, printBoard must put kColourOfX before x and X, kColourOfO before\n"
                    "o and O, and kColourOff after. If you changed these, change the tests too.");
                REQUIRE_THAT(coloured.str(), Contains("\x1B[" + shown + "\x1B[0m"));
                std::ostringstream plain;
                printBoard(board, plain, style, false);
                std::string withoutColour = coloured.str();
                Catch::replaceInPlace(withoutColour, "\x1B[" + shown + "\x1B[0m", {shown.back()});
                REQUIRE(withoutColour == plain.str()); // colour must change nothing else
            }
        }
    }
}

TEST_CASE("The computer picks evenly among the open cells") {
    const char board[3][3] = {{'x', 'o', '@'}, {'@', 'x', 'o'}, {'x', '@', 'o'}};
    constexpr int kMoves = 3000;
    int picks[3][3] = {};
    std::mt19937 rng(1);
    for (int i = 0; i < kMoves; ++i) {
        const Cell cell = computerMove(board, rng).value();
        ++picks[cell.row][cell.col];
    }
    REQUIRE(picks[0][2] == Approx(1000).margin(100)); // 100 is about four standard deviations
    REQUIRE(picks[1][0] == Approx(1000).margin(100));
    REQUIRE(picks[2][1] == Approx(1000).margin(100));
}

TEST_CASE("A move takes one random number and a full board takes none") {
    const char oneOpen[3][3] = {{'x', 'o', 'x'}, {'x', 'o', 'o'}, {'o', 'x', '@'}};
    const char full[3][3] = {{'x', 'o', 'x'}, {'x', 'o', 'o'}, {'o', 'x', 'x'}};
    std::mt19937 rng(1);
    std::mt19937 twin(1); // gives the same numbers as rng, unless computerMove takes one
    REQUIRE_FALSE(computerMove(full, rng).has_value());
    REQUIRE(rng() == twin());
    INFO("computerMove must take open[rng() % open.size()], row by row,\neven for the last cell.");
    REQUIRE(computerMove(oneOpen, rng).has_value());
    twin.discard(1);
    REQUIRE(rng() == twin());
}

struct Tally {
    std::set<std::string> unfinished;
    std::map<char, int> games; // by winner, with the draws under '@'
};

// Plays every game that can follow. Each new position is tried on the computer, and in capitals.
// NOLINTNEXTLINE(misc-no-recursion): a game has at most nine moves
void walk(char (&board)[3][3], const char turn, std::mt19937& rng, Tally& tally) {
    const Result result = checkWinner(board);
    if (result.status != Status::Unfinished) {
        ++tally.games[result.winner];
        return;
    }
    const std::string position(&board[0][0], sizeof board);
    if (tally.unfinished.insert(position).second) { // true only for a new position
        CAPTURE(position);
        const Cell pick = computerMove(board, rng).value();
        REQUIRE(board[pick.row][pick.col] == '@');
        char capitals[3][3]; // the same position between two people
        std::transform(position.begin(), position.end(), &capitals[0][0], ::toupper);
        REQUIRE(checkWinner(capitals).status == Status::Unfinished);
    }
    for (auto& row : board) {
        for (char& cell : row) {
            if (cell == '@') {
                cell = turn;
                walk(board, turn == 'x' ? 'o' : 'x', rng, tally);
                cell = '@';
            }
        }
    }
}

TEST_CASE("The whole game tree meets the published counts") {
    char board[3][3] = {{'@', '@', '@'}, {'@', '@', '@'}, {'@', '@', '@'}};
    std::mt19937 rng(1);
    Tally tally;
    walk(board, 'x', rng, tally);
    INFO("checkWinner gives some board a wrong status or winner.");
    REQUIRE(tally.unfinished.size() == 5'478 - 958); // all positions, less the final ones
    REQUIRE(tally.games['x'] == 131'184);
    REQUIRE(tally.games['o'] == 77'904);
    REQUIRE(tally.games['@'] == 46'080);
}

// ---- The dialogue ----

TEST_CASE("The person chooses X or O and moves first") {
    REQUIRE_THAT(play("--seed 165", "x  0 0").out, Contains("x | o | @"));
    REQUIRE_THAT(play("--seed 165", "X  0 0").out, Contains("x | o | @"));
    REQUIRE_THAT(play("--seed 165", "\n").out, Contains("X player enter your ROW"));
    REQUIRE_THAT(play("--seed 165", "\n0 0").out, Contains("x | o | @"));
    REQUIRE_THAT(play("--seed 165", "o  0 0").out, Contains("o | x | @"));
    REQUIRE_THAT(play("--seed 165", "O  0").out, Contains("\nO player enter your COL"));
    REQUIRE_THAT(play("--seed 165", "O  0 0").out, Contains("o | x | @"));
}

TEST_CASE("Between two people Player 1 chooses X or O and X moves first") {
    REQUIRE_THAT(play("--two-player", "\n").out, Contains("X  <=============> Player 2: O\n"));
    REQUIRE_THAT(play("--two-player", "X  1 1").out, Contains("\n\nPlayer 2: O - move\n"));
    REQUIRE_THAT(play("--two-player", "O").out, Contains("\n\nPlayer 2: X - move\n"));
}

TEST_CASE("A row number at the token question means X and starts the move") {
    const Run run = play("--seed 165", "1 2");
    REQUIRE_THAT(run.out, Contains("\n1 is a number, not a letter, so X is played.\n"));
    REQUIRE_THAT(run.out, Contains("X player enter your ROW 1\nX player enter your COL 2\n"));
    REQUIRE_THAT(play("", "0").out, Contains("\n0 is a number, not a letter, so X is played.\n"));
    REQUIRE_THAT(play("--two-player", "3").out, Contains("Player 1: X - move\nrow => 3\n"));
}

TEST_CASE("Each of the nine cells is refused once it is occupied") {
    for (const char* const cell : {"0 0", "0 1", "0 2", "1 0", "1 1", "1 2", "2 0", "2 1", "2 2"}) {
        REQUIRE_THAT(play("--seed 165", std::string("x  ") + cell + "  " + cell).out,
                     Contains("x has selected ") &&
                         Contains("already try again!\nX player enter your ROW"));
    }
    for (const char* const cell : {"1 1", "1 2", "1 3", "2 1", "2 2", "2 3", "3 1", "3 2", "3 3"}) {
        REQUIRE_THAT(play("--two-player", std::string("x  ") + cell + "  " + cell).out,
                     Contains("X has selected ") &&
                         Contains("already try again!\nPlayer 2: O - move"));
    }
}

TEST_CASE("Occupied cells are refused twice running whoever holds them and whoever asks") {
    REQUIRE_THAT(play("--seed 165", "o  0 0  0 0  0 1").out, // the computer takes 0 1
                 Contains("o has selected 0, 0 already try again!\nO player enter your ROW") &&
                     Contains("x has selected 0, 1 already try again!\nO player enter your ROW"));
    const Run run = play("--two-player", "x  1 1  1 2  1 1  1 2  1 3  1 3  1 2"); // O takes 1 2
    REQUIRE_THAT(run.out, Contains("X has selected 1, 1 already try again!\nPlayer 1: X - move"));
    REQUIRE_THAT(run.out, Contains("O has selected 1, 2 already try again!\nPlayer 1: X - move"));
    REQUIRE_THAT(run.out, Contains("X has selected 1, 3 already try again!\nPlayer 2: O - move"));
    REQUIRE_THAT(run.out, Contains("O has selected 1, 2 already try again!\nPlayer 2: O - move"));
}

TEST_CASE("An occupied cell is refused on the ninth move") {
    // In both games eight cells are filled, and the last answer asks for the top left one.
    REQUIRE_THAT(play("--seed 4294967295", "o  1 2  0 1  2 2  1 1  0 0").out,
                 Contains("x has selected 0, 0 already try again!\nO player enter your ROW"));
    REQUIRE_THAT(play("--two-player", "x  1 1  1 2  1 3  2 2  2 1  2 3  3 2  3 1  1 1").out,
                 Contains("X has selected 1, 1 already try again!\nPlayer 1: X - move"));
}

// A whole game is too long for the report of a failure.
std::string afterLastBoard(const Run& run) {
    return run.out.substr(run.out.rfind("\n\n") + 2);
}

TEST_CASE("Against the computer there is a win for either side or a draw") {
    const Run won = play("--seed 0", "o  1 0  2 0  0 0");
    REQUIRE(afterLastBoard(won) == "o wins with 3 down the first column\n");
    UNSCOPED_INFO("Did the computer move after the win?");
    REQUIRE_THAT(won.out, EndsWith("o | @ | @\n"
                                   "--|---|--\n"
                                   "o | x | x\n"
                                   "--|---|--\n"
                                   "o | @ | @\n\no wins with 3 down the first column\n"));
    const Run lost = play("--seed 40", "o  0 0  0 1  1 0"); // leaves row 2 to the computer
    REQUIRE_THAT(lost.out, EndsWith("x | x | x\n\nx wins with 3 across the third row\n"));
    const Run lostToO = play("--seed 165", "x  0 0  0 2  1 2  2 0"); // the computer wins with 2 1
    REQUIRE_THAT(lostToO.out, EndsWith("x | o | @\n\no wins with 3 down the second column\n"));
    const Run diagonal = play("--seed 13", "o  2 1  0 1  2 2"); // the computer wins with 1 1
    REQUIRE(afterLastBoard(diagonal) == "x wins with 3 on the diagonal from the top right\n");
    // The hint comes before the game, so that it also shows if main throws an exception.
    UNSCOPED_INFO("This game is a draw: main must stop at the full board and say so.");
    const Run drawn = play("--seed 4294967295", "o  1 2  0 1  2 2  1 1  2 0");
    REQUIRE(afterLastBoard(drawn) == "Oops! It's a Draw!\n");
    REQUIRE(drawn.exitCode == 0);
    // A win with the last open cell is no draw. The second 0 0 is refused, so it is not a move.
    const Run ninthMove = play("--seed 0", "x  0 0  0 0  0 1  2 1  2 2  1 1");
    REQUIRE(afterLastBoard(ninthMove) == "x wins with 3 down the second column\n");
}

TEST_CASE("Between two people there is a win for either or a draw") {
    const Run oWins = play("--two-player", "x  1 1  3 1  1 2  3 2  2 1  3 3"); // O fills row 3
    REQUIRE(afterLastBoard(oWins) == "Player 2 - O - Won\n");
    const Run oneWinsWithO = play("--two-player", "o  1 1  3 1  1 2  3 2  2 1  3 3"); // row 3 again
    REQUIRE(afterLastBoard(oneWinsWithO) == "Player 1 - O - Won\n");
    // O wins on the eighth move, in the centre of the diagonal from the top right.
    const Run eighthMove = play("--two-player", "o  1 1  1 3  1 2  3 1  2 3  2 1  3 2  2 2");
    REQUIRE(afterLastBoard(eighthMove) == "Player 1 - O - Won\n");
    const Run drawn = play("--two-player", "o  1 1  1 2  1 3  2 2  2 1  2 3  3 2  3 1  3 3");
    REQUIRE_THAT(drawn.out, EndsWith("\n | O | X | X |\n\nOops! It's a Draw!\n"));
    // X wins with the last open cell: first as Player 1, then as Player 2 after a refused 1 1.
    const Run ninthMove = play("--two-player", "x  1 1  1 2  1 3  2 1  2 2  2 3  3 2  3 1  3 3");
    REQUIRE(afterLastBoard(ninthMove) == "Player 1 - X - Won\n");
    const Run refused = play("--two-player", "o  1 1  1 1  1 2  1 3  2 1  2 2  2 3  3 2  3 1  3 3");
    REQUIRE(afterLastBoard(refused) == "Player 2 - X - Won\n");
}

TEST_CASE("Each of the eight lines wins on the fifth move") {
    const std::string games[] = {
        "x  1 1  2 1  1 2  2 2  1 3", // row 1
        "x  2 1  1 1  2 2  1 2  2 3", // row 2
        "x  3 1  1 1  3 2  1 2  3 3", // row 3
        "x  1 1  1 2  2 1  2 2  3 1", // column 1
        "x  1 2  1 1  2 2  2 1  3 2", // column 2
        "x  1 3  1 1  2 3  2 1  3 3", // column 3
        "x  1 1  1 2  3 3  1 3  2 2", // the diagonal from the top left, ended in the centre
        "x  1 3  1 1  2 2  1 2  3 1", // the diagonal from the top right, ended in a corner
    };
    for (const std::string& answers : games) {
        REQUIRE(afterLastBoard(play("--two-player", answers)) == "Player 1 - X - Won\n");
    }
}

TEST_CASE("A bad token is refused with the rest of its line") {
    for (const std::string bad : {"z", "xo", "3", "z x", "z x x", "z\nz"}) {
        REQUIRE_THAT(play("--seed 165", bad + "\no").out,
                     Contains("\nEnter the letter X or O, try again!\n"
                              "Choose your token, X or O (default X) o\n"));
    }
    REQUIRE_THAT(play("--two-player", "0\n4\no").out, Contains("Player 2: X - move")); // bad twice
    REQUIRE_THAT(play("--seed 165", "z\nx").out, Contains("X player enter your ROW"));
}

TEST_CASE("A bad row or column is refused with the rest of its line") {
    for (const std::string bad :
         {"0", "4\n4", "-1", "12", "1.5", "1a", "4294967297", "", "x 1", "7 1 2"}) {
        REQUIRE_THAT(play("--two-player", "x\n" + bad + "\n3").out,
                     Contains("\nEnter a number from 1 to 3, try again!\n"
                              "Player 1: X - move\nrow => 3\n"));
        REQUIRE_THAT(play("--two-player", "x  1\n" + bad + "\n3").out,
                     Contains(" 1 to 3, try again!\ncolumn => 3\n |   |   | X |"));
    }
    REQUIRE_THAT(play("", "x  0 3").out, Contains("\nEnter a number from 0 to 2, try again!\n"));
    INFO("Each bad number must be refused, and leave the turn and the row as they were.");
    REQUIRE_THAT(play("--seed 165", "o\n3\n3\n2\n3\n3\n1").out, Contains("@ | o | @\n\n"));
    REQUIRE_THAT(play("--two-player", "x 1 1\n0\n3\n0\n1").out, Contains("| O |   |   |\n\n"));
}

TEST_CASE("However the answers are separated the move is the same") {
    // The last starts with a byte order mark, as some editors save a file.
    for (const std::string answers : {"o\t1\t2\n", "o,1, 2\n", "o;1;2;\n", "o\n1\n2", "\to\n,1,2",
                                      "o\r\n1\r\n2\r\n", "\xEF\xBB\xBFo\n1\n2\n"}) {
        REQUIRE_THAT(play("--two-player", answers).out,
                     Contains("\n\nPlayer 2: X - move\nrow => 1\ncolumn => 2\n |   | X |   |"));
    }
}

TEST_CASE("Unprintable bytes are refused and echoed as question marks") {
    REQUIRE_THAT(play("", "x \x1F!~\x7F\xFF").out, Contains("?!~??\nEnter a number from"));
    REQUIRE_THAT(play("", "x 1\xEF\xBB\xBF").out, Contains("1???\nEnter a number from"));
    REQUIRE_THAT(play("", std::string("x 1") + '\0').out, Contains("1?\nEnter a number from"));
}

TEST_CASE("In a script two numbers for a column are a whole move only after a refused column") {
    // Column 7 is refused, so "1 3" starts again. Were it read in order, X would be in column 1.
    REQUIRE_THAT(play("--two-player", "x\n2 7\n1 3\n").out,
                 Contains("\nTwo numbers are a whole move, so the row is now 1.\n"
                          "column => 3\n |   |   | X |"));
    REQUIRE_THAT(play("--seed 165", "x\n2 7\n0 2\n").out,
                 Contains("\nTwo numbers are a whole move, so the row is now 0.\n"));
    // After no refusal, or that of a row, the 3 is the column.
    REQUIRE_THAT(play("--two-player", "x\n1\n3 2\n").out, Contains("3\n |   |   | X |"));
    REQUIRE_THAT(play("--two-player", "x\n7\n1\n3 2\n").out, Contains("3\n |   |   | X |"));
}

TEST_CASE("At a terminal a whole move is a new line of exactly two numbers for a column") {
    const std::string moves[] = {
        "2\n1 3\n",     // a whole move, so row 2 is given up
        "2\n1 9z\n3\n", // the same: 9z starts with a digit, although it is then refused
        "1\n3 2 1\n",   // no whole move: three numbers
        "1\n3 .\n",     // no whole move: one number
        "1 3 2\n",      // no whole move: not a new line
        "1\n7 2\n3\n",  // no whole move: 7 is off the board
    };
    for (const std::string& move : moves) {
        // Each puts X in row 1, column 3: the only row with two rules under it.
        REQUIRE_THAT(play("--two-player", "x\n" + move, kAtTerminal).out,
                     Contains(" |   |   | X |\n---------------\n |   |   |   |\n---------------"));
    }
}

TEST_CASE("At a terminal an answer is echoed only if it was not typed at its own prompt") {
    // The terminal itself shows what is typed, so that is no part of the game's output.
    REQUIRE_THAT(play("--two-player", "x\n1 2\n", kAtTerminal).out, Contains("row => column => 2"));
}

TEST_CASE("At a terminal a bad answer is told how to quit and an occupied cell is not") {
    REQUIRE_THAT(play("", "z\n", kAtTerminal).out,
                 Contains("Enter the letter X or O, try again! (Ctrl-C quits)\n"));
    REQUIRE_THAT(play("", "x z\n", kAtTerminal).out, Contains(", try again! (Ctrl-C quits)\n"));
    REQUIRE_THAT(play("", "x  0 0  0 0\n", kAtTerminal).out, Contains("already try again!\n"));
}

TEST_CASE("A terminal gets an orange X and a blue O") {
    Setup setup = {Terminal::Output}; // each way to end a game is played, to see its last board
    REQUIRE_THAT(play("--seed 165", "x  0 0  0 2  1 2  2 0", setup).out,
                 Contains("\n\x1B[38;5;166mx\x1B[0m | \x1B[38;5;32mo\x1B[0m | @\n--|---|--") &&
                     Contains("\x1B[38;5;32mo\x1B[0m | @\n\no wins with 3"));
    REQUIRE_THAT(play("--seed 0", "x  1 0  2 0  0 0", setup).out,
                 Contains("\x1B[38;5;166mx\x1B[0m | @ | @\n\nx wins with 3"));
    REQUIRE_THAT(play("--seed 4294967295", "x  1 2  0 1  2 2  1 1  2 0", setup).out,
                 EndsWith("38;5;32mo\x1B[0m | \x1B[38;5;166mx\x1B[0m\n\nOops! It's a Draw!\n"));
    setup.noColor = "NO_COLOR="; // empty means the same as unset
    REQUIRE_THAT(play("--two-player", "x  1 1  1 2  1 3  3 2  2 2  2 1  3 3", setup).out,
                 Contains("\n | \x1B[38;5;166mX\x1B[0m | \x1B[38;5;32mO\x1B[0m |   |\n") &&
                     Contains("O\x1B[0m | \x1B[38;5;166mX\x1B[0m |\n\nPlayer 1 - X - Won"));
    REQUIRE_THAT(play("--two-player", "x  1 1  1 2  1 3  2 2  2 1  2 3  3 2  3 1  3 3", setup).out,
                 EndsWith("\x1B[38;5;166mX\x1B[0m |\n\nOops! It's a Draw!\n"));
}

TEST_CASE("There is no colour if NO_COLOR has a value or TERM is dumb or empty or unset") {
    const Setup unwanted = {Terminal::Output, "TERM=xterm", "NO_COLOR=1"};
    REQUIRE_THAT(play("--seed 165", "x  0 0", unwanted).out, Contains("x | o | @"));
    for (const char* const term : {"TERM=dumb", "TERM=", "TERM"}) {
        CAPTURE(term);
        const Setup plain = {Terminal::Output, term};
        REQUIRE_THAT(play("--seed 165", "x  0 0", plain).out, Contains("x | o | @"));
    }
}

TEST_CASE("Input that ends before the game does is an error") {
    const Run run = play("--seed 165", "x  0\n");
    REQUIRE_THAT(run.out, EndsWith("X player enter your COL \n"));
    REQUIRE(run.err == "tictactoe: the input ended before the game did\n");
    REQUIRE(run.exitCode == 1);
}

TEST_CASE("A line may have 4096 bytes and no more") {
    const std::string longest = std::string(4095, ' ') + "o";
    REQUIRE_THAT(play("", longest + "\n").out, Contains("O player enter your ROW"));
    const Run run = play("", longest + " \n");
    REQUIRE_THAT(run.out, EndsWith("Choose your token, X or O (default X) \n"));
    REQUIRE(run.err == "tictactoe: an input line is over 4096 bytes\n");
    REQUIRE(run.exitCode == 1);
}

TEST_CASE("A prompt or a result that cannot be written is an error") {
    Setup setup;
    setup.room = 0;
    REQUIRE(play("--two-player", "", setup).err == "tictactoe: the output could not be written\n");
    // X wins down the first column, and there is room for all but the last byte.
    setup.room = play("--seed 0", "x  1 0  2 0  0 0").out.size() - 1;
    const Run run = play("--seed 0", "x  1 0  2 0  0 0", setup);
    REQUIRE(run.err == "tictactoe: the output could not be written\n");
    REQUIRE(run.exitCode == 1);
}

TEST_CASE("The help names the options and the way to quit") {
    for (const std::string text :
         {"  --two-player ", "  --seed N ", "  -h, --help ",
          "Ctrl-C quits, as does the end of input (Ctrl-D; Ctrl-Z and Enter on Windows)."}) {
        REQUIRE_THAT(play("--help", "").out, Contains(text));
    }
    REQUIRE(play("--help", "").exitCode == 0);
    REQUIRE(play("-h", "").exitCode == 0);
}

TEST_CASE("Both options together start the game for two in either order") {
    REQUIRE_THAT(play("--seed 1 --two-player", "x").out, Contains("Player 1: X - move"));
    REQUIRE_THAT(play("--two-player --seed 1", "x").out, Contains("Player 1: X - move"));
}

TEST_CASE("An unknown argument is named above the usage") {
    const Run run = play("--fast", "");
    REQUIRE(run.err == "tictactoe: unknown argument '--fast'\n" + play("-h", "").out);
    REQUIRE(run.exitCode == 2);
    REQUIRE(play("--two-player --fast", "").err == run.err);
}

TEST_CASE("A bad or missing seed is named above the usage") {
    for (const std::string bad : {"", "12x", "-1", "4294967296"}) {
        CAPTURE(bad);
        const Run run = play("--seed " + bad, "");
        REQUIRE(run.err == "tictactoe: bad or missing --seed '" + bad + "'\n" + play("-h", "").out);
        REQUIRE(run.exitCode == 2);
    }
}

TEST_CASE("Without a seed games differ") {
    for (int round = 0; round < 2; ++round) { // a seed from time(0) can pass one round by luck
        std::set<std::string> games;
        for (int played = 1; games.size() < 2; ++played) {
            std::srand(1); // where rand() starts at every launch of a program
            games.insert(play("", "x  1 1").out);
            INFO("Every game was the same.\nIs the seed fixed, or taken from time(0) or rand()?");
            REQUIRE(played < 5'000); // the seed is the time, and hundreds of games may share a tick
        }
    }
}

constexpr int kManyGames = 200;

TEST_CASE("A slip before each move changes no cell that is played") {
    // A bad row, a bad column, or Enter for a column. The whole move is then typed again.
    const std::vector<std::string> slips = {"7 1\n", "0 7\n", "1 a\n", "2\n\n"};
    std::mt19937 rng(1);
    for (int game = 0; game < kManyGames; ++game) {
        std::string clean = game % 2 == 0 ? "x\n" : "o\n";
        std::string slipped = clean;
        for (const std::string move :
             {"0 0", "1 1", "2 1", "0 2", "1 0", "2 2", "0 1", "1 2", "2 0"}) {
            clean += move + "\n";
            slipped += slips[rng() % slips.size()] + move + "\n";
        }
        CAPTURE(game, slipped);
        const std::string expected = play("--seed " + std::to_string(game), clean).out;
        const Run run = play("--seed " + std::to_string(game), slipped);
        REQUIRE(run.exitCode == 0);
        // After the last column come the final board, with every cell played, and the result.
        const std::string prompt = "player enter your COL";
        REQUIRE(run.out.substr(run.out.rfind(prompt)) == expected.substr(expected.rfind(prompt)));
    }
}

TEST_CASE("Whatever is typed the game ends with a result or says that the input ended") {
    const std::vector<std::string> keys = {"0 ", "1 ", "2 ", "3 ", "1\n", "2\n",  "\n",
                                           "x",  "O",  "1",  ",",  "-",   "\r\n", "\xFF"};
    constexpr std::size_t kBytesInAGame = 400;
    std::mt19937 rng(1);
    std::set<int> exitCodes;
    for (int game = 0; game < kManyGames; ++game) {
        std::string answers;
        while (answers.size() < kBytesInAGame) {
            answers += keys[rng() % keys.size()];
        }
        const Run run = play(game % 2 == 0 ? "--seed 1" : "--two-player", answers);
        exitCodes.insert(run.exitCode);
        if (run.exitCode == 0) {
            REQUIRE_THAT(afterLastBoard(run), Contains("wins with 3") || Contains("- Won") ||
                                                  Contains("Oops! It's a Draw!"));
        } else {
            REQUIRE(run.err == "tictactoe: the input ended before the game did\n");
        }
    }
    REQUIRE(exitCodes == std::set<int>{0, 1});
}

// ---- The two sessions, which fix every byte ----

const std::string kSampleSession = R"(Rows and columns are numbered 0 to 2.
Choose your token, X or O (default X) x
@ | @ | @
--|---|--
@ | @ | @
--|---|--
@ | @ | @

X player enter your ROW 0
X player enter your COL 0
x | @ | @
--|---|--
@ | @ | @
--|---|--
@ | @ | @

x | o | @
--|---|--
@ | @ | @
--|---|--
@ | @ | @

X player enter your ROW 0
X player enter your COL 1
o has selected 0, 1 already try again!
X player enter your ROW 1
X player enter your COL 0
x | o | @
--|---|--
x | @ | @
--|---|--
@ | @ | @

x | o | o
--|---|--
x | @ | @
--|---|--
@ | @ | @

X player enter your ROW 1
X player enter your COL 1
x | o | o
--|---|--
x | x | @
--|---|--
@ | @ | @

x | o | o
--|---|--
x | x | o
--|---|--
@ | @ | @

X player enter your ROW 2
X player enter your COL 0
x | o | o
--|---|--
x | x | o
--|---|--
x | @ | @

x wins with 3 down the first column
)";

const std::string kTwoPlayerSession = R"(Enter Player 1 Choice (O / X(default)) > o
Player 1 : O  <=============> Player 2: X
Rows and columns are numbered 1 to 3. For example, row 1 and column 2:
        2
1 |   | O |   |
 ---------------
  |   |   |   |
 ---------------
  |   |   |   |

The game begins:
 |   |   |   |
---------------
 |   |   |   |
---------------
 |   |   |   |

Player 2: X - move
row => 1
column => 1
 | X |   |   |
---------------
 |   |   |   |
---------------
 |   |   |   |

Player 1: O - move
row => 1
column => 1
X has selected 1, 1 already try again!
Player 1: O - move
row => 1
column => 2
 | X | O |   |
---------------
 |   |   |   |
---------------
 |   |   |   |

Player 2: X - move
row => 2
column => 2
 | X | O |   |
---------------
 |   | X |   |
---------------
 |   |   |   |

Player 1: O - move
row => 1
column => 3
 | X | O | O |
---------------
 |   | X |   |
---------------
 |   |   |   |

Player 2: X - move
row => 3
column => 3
 | X | O | O |
---------------
 |   | X |   |
---------------
 |   |   | X |

Player 2 - X - Won
)";

// A failure shows the first line that differs, and not two whole sessions.
// With "(the end)" after both, it also shows a last line that is extra or missing.
void requireSession(const Run& run, const std::string& session) {
    std::istringstream actual(run.out + "(the end)");
    std::istringstream expected(session + "(the end)");
    for (std::string line, wanted; std::getline(actual, line) && std::getline(expected, wanted);) {
        REQUIRE(line == wanted);
    }
    REQUIRE_THAT(run.err, Catch::Equals(""));
    REQUIRE(run.exitCode == 0);
}

TEST_CASE("The assignment's sample session is played byte for byte") {
    requireSession(play("--seed 165", "x\n0\n0\n0\n1\n1\n0\n1\n1\n2\n0\n"), kSampleSession);
}

TEST_CASE("The two-player session is played byte for byte") {
    requireSession(play("--two-player", "o  1 1  1 1  1 2  2 2  1 3  3 3"), kTwoPlayerSession);
}

// ---- The code of play, which you need not read to write a case ----

Setup currentSetup;
// In case a student adds this call to the game. Were theirs first, it would undo play's buffers.
const bool kWasSynced = std::ios::sync_with_stdio(false);

// The linker takes this isatty instead of the system's, so the game sees the Setup's terminal.
extern "C" int isatty(const int file) {
    return file == static_cast<int>(currentSetup.terminal) ? 1 : 0;
}

// While it lives, the stream reads or overwrites these bytes in place of the keyboard or screen.
// Like a disk, it fails once it is full. So a loop that prints for ever cannot fill the memory.
class FixedBuffer : public std::streambuf {
  public:
    FixedBuffer(std::ios& target, std::string bytes)
        : stream(target), real(target.rdbuf(this)), space(std::move(bytes)) {
        setg(space.data(), space.data(), space.data() + space.size());
        setp(space.data(), space.data() + space.size());
    }
    ~FixedBuffer() override { // runs after an exception too
        stream.rdbuf(real);
        currentSetup = {}; // Catch2 asks isatty too
    }
    std::string text() const {
        return {pbase(), pptr()};
    }

  private:
    std::ios& stream;
    std::streambuf* real;
    std::string space;
};

std::string printed(const char (&board)[3][3]) {
    const FixedBuffer output(std::cout, std::string(kUsualRoom, ' '));
    printBoard(board);
    return output.text();
}

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters): two plain strings keep the cases literal
Run play(const std::string& options, const std::string& answers, const Setup& setup) {
    std::string typed = "options: " + options + ", answers: " + answers;
    Catch::replaceInPlace(typed, "\n", "\\n");
    Catch::replaceInPlace(typed, "\r", "\\r");
    UNSCOPED_INFO(typed); // shown if the next REQUIRE fails; later ones need a CAPTURE

    std::string commandLine = "tictactoe " + options;
    std::vector<char*> argv = {std::strtok(commandLine.data(), " ")};
    while (argv.back() != nullptr) { // strtok gives each word, and then the nullptr that ends argv
        argv.push_back(std::strtok(nullptr, " "));
    }

    // Replace the user's own settings. Empty them first, since not every putenv can unset a name.
    for (const char* const variable : {"TERM=", "NO_COLOR=", setup.term, setup.noColor}) {
        putenv(const_cast<char*>(variable)); // Windows has no setenv
    }
    currentSetup = setup;

    const FixedBuffer input(std::cin, answers);
    const FixedBuffer output(std::cout, std::string(setup.room, ' '));
    const FixedBuffer errors(std::cerr, std::string(kUsualRoom, ' '));
    const int exitCode = gameMain(static_cast<int>(argv.size() - 1), argv.data());
    if (output.text().size() == kUsualRoom) {
        FAIL("The game printed without end"); // a REQUIRE would use up the UNSCOPED_INFO
    }
    return {exitCode, output.text(), errors.text()};
}
#endif // New cases go above this line.
