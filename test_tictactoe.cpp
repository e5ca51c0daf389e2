// The plain cases come first, and are the ones to copy. Then come the rest of the three functions,
// every position, the dialogue, and last what only a real process can show.
#include "tictactoe.h"

#define CATCH_CONFIG_EXTERNAL_INTERFACES // for the listener in the last block
#include <catch.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

TEST_CASE("Three tokens in a line win") {
    const char board[3][3] = {
        {'x', 'o', 'o'},
        {'x', 'x', 'o'},
        {'x', '@', '@'},
    };
    const Result result = checkWinner(board);
    REQUIRE(result.status == Status::Win);
    REQUIRE(result.winner == 'x');
    REQUIRE(std::string(result.line.name) == "down the first column");
}

TEST_CASE("A full board without a line is a draw") {
    const char board[3][3] = {
        {'x', 'o', 'x'},
        {'x', 'o', 'o'},
        {'o', 'x', 'x'},
    };
    const Result result = checkWinner(board);
    REQUIRE(result.status == Status::Draw);
    REQUIRE(result.winner == kOpen);
}

TEST_CASE("An occupied cell is refused and the same player is asked again") {
    // With seed 165 the computer replies to 0, 0 with 0, 1. X tries that cell, and then 1, 0.
    const std::string answers = "x\n0\n0\n0\n1\n1\n0\n1\n1\n2\n0\n";
    CAPTURE(answers);
    char name[] = "tictactoe";
    char option[] = "--seed";
    char seed[] = "165";
    char* argv[] = {name, option, seed, nullptr};

    std::stringstream input(answers);
    std::stringstream output;
    std::streambuf* const keyboard = std::cin.rdbuf(input.rdbuf());
    std::streambuf* const screen = std::cout.rdbuf(output.rdbuf());
    gameMain(3, argv);
    std::cin.rdbuf(keyboard);
    std::cout.rdbuf(screen);

    constexpr int kLinesBeforeTheRefusal = 24;
    std::string actual;
    for (int i = 0; i < kLinesBeforeTheRefusal; ++i) {
        std::getline(output, actual);
    }
    // The lines are exact because this file hides any terminal from the game: see tictactoe.h.
    const std::string nextLines[] = {
        "o has selected 0, 1 already try again!",
        "X player enter your ROW 1",
        "X player enter your COL 0",
        "x | o | @", // the refused move left this row unchanged
        "--|---|--",
        "x | @ | @",
        "--|---|--",
        "@ | @ | @",
    };
    for (const std::string& expected : nextLines) {
        std::getline(output, actual);
        REQUIRE(actual == expected);
    }
}

TEST_CASE("The computer avoids every occupied cell") {
    const char board[3][3] = {
        {'x', 'o', 'x'},
        {'x', 'o', '@'},
        {'o', 'x', 'o'},
    };
    std::mt19937 rng(1);
    const Cell move = computerMove(board, rng).value();
    REQUIRE(move.row == 1);
    REQUIRE(move.col == 2);
}

// ---- The three functions ----

struct Board {
    char cells[3][3];
};

// A position is written as its three rows with a space between them: "xo@ @x@ @@o".
Board boardOf(const std::string& position) {
    Board board{};
    for (std::size_t row = 0; row < 3; ++row) {
        position.copy(board.cells[row], 3, 4 * row);
    }
    return board;
}

// Where a cell stands in a position's text.
std::size_t indexOf(const Cell cell) {
    return 4 * cell.row + cell.col;
}

const std::string kEmpty = "@@@ @@@ @@@";

// In the order that decides which of two lines is named.
const std::string kLineNames[][2] = {
    {"### @@@ @@@", "across the first row"},
    {"@@@ ### @@@", "across the second row"},
    {"@@@ @@@ ###", "across the third row"},
    {"#@@ #@@ #@@", "down the first column"},
    {"@#@ @#@ @#@", "down the second column"},
    {"@@# @@# @@#", "down the third column"},
    {"#@@ @#@ @@#", "on the diagonal from the top left"},
    {"@@# @#@ #@@", "on the diagonal from the top right"},
};

std::string verdictOn(const std::string& position) {
    const Result result = checkWinner(boardOf(position).cells);
    if (result.status == Status::Win) {
        return result.winner + std::string(" wins");
    }
    return result.status == Status::Draw ? "draw" : "unfinished";
}

TEST_CASE("Each of the eight lines wins for either token and has its name") {
    for (const char token : {'x', 'o'}) {
        for (const auto& [pattern, name] : kLineNames) {
            std::string position = pattern;
            std::replace(position.begin(), position.end(), '#', token);
            CAPTURE(position);
            REQUIRE(verdictOn(position) == token + std::string(" wins"));
            REQUIRE(std::string(checkWinner(boardOf(position).cells).line.name) == name);
        }
    }
}

TEST_CASE("The ninth move can win") {
    REQUIRE(verdictOn("xox oxo oxx") == "x wins");
}

TEST_CASE("A board with an open cell and no line is unfinished") {
    for (const std::string position : {"@@@ @@@ @@@", "xxo @@@ @@@", "xox xoo ox@"}) {
        CAPTURE(position);
        REQUIRE(verdictOn(position) == "unfinished");
        REQUIRE(checkWinner(boardOf(position).cells).winner == kOpen);
    }
}

std::string drawn(const std::string& position) {
    std::ostringstream out;
    printBoard(boardOf(position).cells, out);
    return out.str();
}

TEST_CASE("The board is printed to the given stream or else to standard output") {
    const std::string expected = "x | o | @\n--|---|--\n@ | x | @\n--|---|--\no | @ | @\n\n";
    REQUIRE(drawn("xo@ @x@ o@@") == expected);

    std::ostringstream standard;
    std::streambuf* const screen = std::cout.rdbuf(standard.rdbuf());
    printBoard(boardOf("xo@ @x@ o@@").cells);
    std::cout.rdbuf(screen);
    REQUIRE(standard.str() == expected);
}

TEST_CASE("The computer's move is one random number modulo the open cells in reading order") {
    constexpr unsigned kSeeds = 20;
    const Cell open[] = {{0, 1}, {0, 2}, {1, 0}, {2, 0}, {2, 1}};
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
        CAPTURE(seed);
        std::mt19937 rng(seed);
        std::mt19937 twin(seed);
        const Cell move = computerMove(boardOf("x@@ @ox @@o").cells, rng).value();
        REQUIRE(indexOf(move) == indexOf(open[twin() % std::size(open)]));
        REQUIRE((rng == twin));
    }
}

TEST_CASE("On a full board the computer has no move and takes no random number") {
    std::mt19937 rng(1);
    REQUIRE_FALSE(computerMove(boardOf("xox xoo oxx").cells, rng).has_value());
    REQUIRE((rng == std::mt19937(1)));
}

// ---- Every position ----

using Tally = std::map<std::string, int>;

// Each position that can come up with x first, and how many orders of moves lead to it.
Tally everyPosition() {
    Tally all;
    Tally current = {{kEmpty, 1}};
    for (char token = 'x'; !current.empty(); token = token == 'x' ? 'o' : 'x') {
        Tally next;
        for (const auto& [position, orders] : current) {
            all[position] = orders;
            const bool unfinished = verdictOn(position) == "unfinished";
            for (std::size_t i = 0; i < position.size(); ++i) {
                if (unfinished && position[i] == kOpen) {
                    std::string after = position;
                    after[i] = token;
                    next[after] += orders;
                }
            }
        }
        current.swap(next);
    }
    return all;
}

TEST_CASE("The whole game tree meets the published counts") {
    Tally games;
    Tally positions;
    for (const auto& [position, orders] : everyPosition()) {
        games[verdictOn(position)] += orders;
        ++positions[verdictOn(position)];
    }
    REQUIRE(games["x wins"] == 131'184);
    REQUIRE(games["o wins"] == 77'904);
    REQUIRE(games["draw"] == 46'080);
    REQUIRE(positions["x wins"] == 626);
    REQUIRE(positions["o wins"] == 316);
    REQUIRE(positions["draw"] == 16);
    REQUIRE(positions["unfinished"] == 4'520);
}

TEST_CASE("Every win names the first line that holds the winner's three tokens") {
    for (const auto& [position, orders] : everyPosition()) {
        const Result result = checkWinner(boardOf(position).cells);
        if (result.status != Status::Win) {
            continue;
        }
        CAPTURE(position);
        std::string marked = kEmpty;
        for (const Cell cell : result.line.cells) {
            REQUIRE(position.at(indexOf(cell)) == result.winner);
            marked.at(indexOf(cell)) = '#';
        }
        const auto fits = [&result](const char mark, const char cell) {
            return mark != '#' || cell == result.winner;
        };
        for (const auto& [pattern, name] : kLineNames) {
            if (std::equal(pattern.begin(), pattern.end(), position.begin(), fits)) {
                REQUIRE(marked == pattern);
                REQUIRE(std::string(result.line.name) == name);
                break;
            }
        }
    }
}

TEST_CASE("In every position the computer picks evenly among the open cells") {
    // A count's standard deviation is under 20, so the margin is more than six of them.
    constexpr int kPicksPerCell = 400;
    constexpr int kMargin = 120;
    std::mt19937 rng(1);
    for (const auto& [position, orders] : everyPosition()) {
        if (verdictOn(position) != "unfinished") {
            continue;
        }
        const Board board = boardOf(position);
        const auto openCells = std::count(position.begin(), position.end(), kOpen);
        std::vector<int> picks(position.size());
        for (int i = 0; i < kPicksPerCell * openCells; ++i) {
            ++picks.at(indexOf(computerMove(board.cells, rng).value()));
        }
        CAPTURE(position, picks);
        for (std::size_t i = 0; i < position.size(); ++i) {
            REQUIRE(picks[i] ==
                    (position[i] == kOpen ? Approx(kPicksPerCell).margin(kMargin) : Approx(0)));
        }
    }
}

// ---- Playing a game through gameMain ----

// gameMain asks whether the real input is a terminal. Closed, it never is.
[[maybe_unused]] const int kRealInputClosed = std::fclose(stdin);

struct Run {
    std::string given; // the command and the answers, for the report of a failure
    int status = 0;
    std::string out{};
    std::string err{};
};

// Writes line ends and other unprintable bytes as escapes, so that a report keeps to its lines.
std::string visible(const std::string& text) {
    std::ostringstream shown;
    for (const char byte : text) {
        if (byte == '\n') {
            shown << "\\n";
        } else if (byte < ' ' || byte > '~') {
            shown << "\\x" << std::hex << int{static_cast<unsigned char>(byte)};
        } else {
            shown << byte;
        }
    }
    return shown.str();
}

Run playOn(std::stringbuf& output, const std::string& options, const std::string& answers) {
    Run run{"tictactoe " + options + "\nanswers: " + visible(answers)};
    INFO(run.given);
    std::vector<std::string> words = {"tictactoe"};
    std::istringstream commandLine(options);
    for (std::string word; commandLine >> std::quoted(word, '\'');) {
        words.push_back(word);
    }
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) {
        argv[i] = words[i].data();
    }

    std::stringbuf input(answers);
    std::stringbuf errors;
    std::streambuf* const realInput = std::cin.rdbuf(&input);
    std::streambuf* const realOutput = std::cout.rdbuf(&output);
    std::streambuf* const realErrors = std::cerr.rdbuf(&errors);
    run.status = gameMain(static_cast<int>(words.size()), argv.data());
    std::cin.rdbuf(realInput);
    std::cout.rdbuf(realOutput);
    std::cerr.rdbuf(realErrors);
    run.out = output.str();
    run.err = errors.str();
    return run;
}

Run play(const std::string& options, const std::string& answers) {
    std::stringbuf output;
    return playOn(output, options, answers);
}

// The last line is empty if the text ends with a line end.
std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text + "\n");
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

// A failure shows the first line that differs, and not two whole transcripts.
void requireLines(const Run& run, std::vector<std::string> actual,
                  std::vector<std::string> expected) {
    actual.emplace_back("(the end)");
    expected.emplace_back("(the end)");
    std::size_t line = 0;
    while (line + 1 < std::min(actual.size(), expected.size()) && actual[line] == expected[line]) {
        ++line;
    }
    const bool same = actual == expected;
    INFO(run.given);
    INFO("expected: \"" << visible(expected[line]) << '"');
    INFO("actual:   \"" << visible(actual[line]) << '"');
    REQUIRE(same);
}

void requireOutputStarts(const Run& run, const std::string& start) {
    std::vector<std::string> actual = linesOf(run.out);
    std::vector<std::string> expected = linesOf(start);
    expected.pop_back(); // the empty line after the last line end
    actual.resize(expected.size());
    requireLines(run, actual, expected);
}

void requireOutputEnds(const Run& run, const std::string& ending) {
    std::vector<std::string> actual = linesOf(run.out);
    const std::vector<std::string> expected = linesOf(ending);
    while (actual.size() > expected.size()) {
        actual.erase(actual.begin());
    }
    requireLines(run, actual, expected);
}

void requireExit(const Run& run, const int status, const std::string& error = "") {
    requireLines(run, linesOf(run.err), linesOf(error));
    INFO(run.given);
    REQUIRE(run.status == status);
}

void requireSession(const Run& run, const std::string& session) {
    requireLines(run, linesOf(run.out), linesOf(session));
    requireExit(run, 0);
}

std::string replaceAll(std::string text, const std::string& from, const std::string& with) {
    for (auto at = text.find(from); at != std::string::npos;
         at = text.find(from, at + with.size())) {
        text.replace(at, from.size(), with);
    }
    return text;
}

std::string oneALine(const std::string& answers) {
    return replaceAll(answers, " ", "\n") + "\n";
}

// The position of each board that either game drew. A board is found by its two rules, and its
// rows are read from the right, since at a terminal a prompt may stand before the first.
std::vector<std::string> boardsIn(const Run& run) {
    const std::map<char, char> meaning = {{'x', 'x'}, {'X', 'x'}, {'o', 'o'},
                                          {'O', 'o'}, {'@', '@'}, {' ', '@'}};
    const std::vector<std::string> lines = linesOf(run.out);
    std::vector<std::string> boards;
    for (std::size_t top = 0; top + 4 < lines.size(); ++top) {
        const std::string& rule = lines[top + 1];
        if (rule.find("--") != 0 || rule != lines[top + 3]) {
            continue;
        }
        const std::size_t width = std::strlen(rule == kPlain.rule ? "x | x | x" : "X | X | X |");
        boards.push_back(kEmpty);
        for (std::size_t row = 0; row < 3; ++row) {
            const std::string& line = lines[top + 2 * row];
            for (std::size_t col = 0; col < 3; ++col) {
                const char shown = line.at(line.size() - width + 4 * col);
                boards.back()[indexOf({row, col})] = meaning.at(shown);
            }
        }
    }
    return boards;
}

// ---- The dialogue ----

const std::string kSampleOptions = "--seed 165";
const std::string kSampleAnswers = "x 0 0 0 1 1 0 1 1 2 0";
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

const std::string kNumbering = "Rows and columns are numbered 0 to 2.\n";
const std::string kAskToken = "Choose your token, X or O (default X) ";
const std::string kAskRow = "X player enter your ROW ";
const std::string kAskCol = "X player enter your COL ";
const std::string kInputEnded = "tictactoe: the input ended before the game did\n";
const std::string kLineTooLong = "tictactoe: an input line is over 4096 bytes\n";
const std::string kNotWritten = "tictactoe: the output could not be written\n";

// What the tests of the input rules need to know about a game.
struct Example {
    std::string options;
    std::string answers;
    std::string session;
    std::string prompts[3]; // the first of each kind: token, row, column
    std::string numbers;
    std::string offBoard;
    std::string tokens; // as the board shows them
};

const Example kExamples[] = {
    {kSampleOptions,
     kSampleAnswers,
     kSampleSession,
     {kAskToken, kAskRow, kAskCol},
     "012",
     "3",
     "xo"},
    {"--two-player",
     "o 1 1 1 1 1 2 2 2 1 3 3 3",
     kTwoPlayerSession,
     {"Enter Player 1 Choice (O / X(default)) > ", "Player 2: X - move\nrow => ", "column => "},
     "123",
     "0",
     "XO"},
};

TEST_CASE("The sample sessions are replayed byte for byte") {
    for (const Example& game : kExamples) {
        requireSession(play(game.options, oneALine(game.answers)), game.session);
    }
}

TEST_CASE("An occupied cell names its holder and costs no random number") {
    // The sample asks for the computer's cell; this game asks for the person's own instead.
    requireSession(
        play(kSampleOptions, "x 0 0 0 0 1 0 1 1 2 0"),
        replaceAll(kSampleSession, "COL 1\no has selected 0, 1", "COL 0\nx has selected 0, 0"));
}

TEST_CASE("The last board is followed by the result and nobody moves after it") {
    const std::string games[][3] = {
        {"--seed 0", "x 1 0 2 0 0 0", "x | @ | @\n\nx wins with 3 down the first column"},
        {"--seed 0", "o 1 0 2 0 0 0", "o | @ | @\n\no wins with 3 down the first column"},
        {"--seed 0", "x 0 1 2 0 0 2", "x | @ | @\n\no wins with 3 across the second row"},
        {"--seed 0", "o 0 1 2 0 0 2", "o | @ | @\n\nx wins with 3 across the second row"},
        {"--seed 0", "x 1 2 2 0 2 1 0 0 2 2", "x | x | x\n\nx wins with 3 across the third row"},
        {"--seed 4294967295", "x 1 2 0 1 2 2 1 1 2 0", "x | o | x\n\nOops! It's a Draw!"},
        {"--two-player", "x 1 1 2 1 1 2 2 2 1 3", " |   |   |   |\n\nPlayer 1 - X - Won"},
        {"--two-player", "o 1 1 2 1 1 2 2 2 1 3", " |   |   |   |\n\nPlayer 2 - X - Won"},
        {"--two-player", "x 1 1 3 1 1 2 3 2 2 1 3 3", " | O | O | O |\n\nPlayer 2 - O - Won"},
        {"--two-player", "o 1 1 3 1 1 2 3 2 2 1 3 3", " | O | O | O |\n\nPlayer 1 - O - Won"},
        {"--two-player", "x 1 1 1 2 1 3 2 1 2 2 2 3 3 2 3 1 3 3",
         " | O | X | X |\n\nPlayer 1 - X - Won"},
        {"--two-player", "x 1 1 1 2 1 3 2 2 2 1 2 3 3 2 3 1 3 3",
         " | O | X | X |\n\nOops! It's a Draw!"},
    };
    const std::string spareMoves = " 1 1 2 2";
    for (const auto& [options, answers, ending] : games) {
        const Run run = play(options, answers + spareMoves);
        requireOutputEnds(run, ending + "\n");
        requireExit(run, 0);
    }
}

TEST_CASE("The person chooses X or O and moves first") {
    const std::string choices[][4] = {
        {"x", "X", "x@@ @@@ @@@", "xo@ @@@ @@@"}, {"X", "X", "x@@ @@@ @@@", "xo@ @@@ @@@"},
        {"", "X", "x@@ @@@ @@@", "xo@ @@@ @@@"}, // Enter alone
        {"o", "O", "o@@ @@@ @@@", "ox@ @@@ @@@"}, {"O", "O", "o@@ @@@ @@@", "ox@ @@@ @@@"},
    };
    for (const auto& [answer, letter, afterPerson, afterComputer] : choices) {
        std::ostringstream expected;
        expected << kNumbering << kAskToken << answer << '\n' << drawn(kEmpty);
        expected << letter << " player enter your ROW 0\n"
                 << letter << " player enter your COL 0\n";
        expected << drawn(afterPerson) << drawn(afterComputer);
        requireOutputStarts(play(kSampleOptions, answer + "\n0 0"), expected.str());
    }
}

TEST_CASE("Of two people Enter gives Player 1 the X and an occupied cell keeps the turn") {
    requireOutputStarts(play("--two-player", "\n"), "Enter Player 1 Choice (O / X(default)) > \n"
                                                    "Player 1 : X  <=============> Player 2: O\n");
    requireOutputEnds(play("--two-player", "\n1 1"), "Player 2: O - move\nrow => \n");
    requireOutputEnds(play("--two-player", "\n1 1 2 3 2 3"),
                      "O has selected 2, 3 already try again!\nPlayer 1: X - move\nrow => \n");
}

TEST_CASE("However the answers are separated the game is the same") {
    const std::string layouts[][3] = {
        {"", " ", "\n"},  {"", ", ", "\n"},         {"", ";", "\n"},
        {"", "\t", "\n"}, {"", "\r", "\r"},         {"", "\r\n", "\r\n"},
        {"", "\n", ""},   {" \t", " ,;\n ", ",\n"}, {"\xEF\xBB\xBF", "\r\n", "\r\n"},
    };
    for (const Example& game : kExamples) {
        for (const auto& [before, between, after] : layouts) {
            const std::string answers = replaceAll(game.answers, " ", between) + after;
            requireSession(play(game.options, before + answers), game.session);
        }
    }
}

// One bad line at the given prompt must add a refusal to the session, and nothing else.
void requireRefusal(const Example& game, const std::size_t question, const std::string& line,
                    const std::string_view echo) {
    const std::string range = game.numbers.substr(0, 1) + " to " + game.numbers.substr(2);
    const std::string rule = question == 0 ? "the letter X or O" : "a number from " + range;
    const std::string& prompt = game.prompts[question];
    std::string expected = game.session;
    expected.insert(expected.find(prompt),
                    prompt + std::string(echo) + "\nEnter " + rule + ", try again!\n");
    const std::string answers = oneALine(game.answers).insert(2 * question, line + "\n");
    requireSession(play(game.options, answers), expected);
}

TEST_CASE("A bad answer is refused at every prompt with the rest of its line") {
    const std::string linesAndEchoes[][2] = {
        {"4", "4"},
        {"-1", "-1"},
        {"a 1 1", "a"},
        {"xo", "xo"},
        {"1.5", "1.5"},
        {"1abc", "1abc"},
        {"12", "12"},
        {"18446744073709551617", "18446744073709551617"},
        // Control and non-ASCII bytes are not echoed raw.
        {"\xC3\xA9", "??"},
        {"\xFF", "?"},
        {"1\xEF\xBB\xBF", "1???"},
        {"\x1B[2J", "?[2J"},
        {"\x1F!~\x7F", "?!~?"},
        {std::string("1") + '\0', "1?"},
    };
    for (const Example& game : kExamples) {
        for (std::size_t question = 0; question < 3; ++question) {
            requireRefusal(game, question, game.offBoard, game.offBoard);
            for (const auto& [line, echo] : linesAndEchoes) {
                requireRefusal(game, question, line, echo);
            }
        }
    }
}

TEST_CASE("A blank line or a token is refused as a row or a column") {
    for (const Example& game : kExamples) {
        for (std::size_t question = 1; question < 3; ++question) {
            requireRefusal(game, question, "", "");
            requireRefusal(game, question, " ,\r", "");
            requireRefusal(game, question, "x", "x");
        }
    }
}

TEST_CASE("A row number at the token question means X and is the first row") {
    const std::string notice = " is a number, not a letter, so X is played.";
    for (const Example& game : kExamples) {
        const std::string moves = game.answers.substr(2);
        std::string expected = play(game.options, "x " + moves).out;
        const std::size_t token = expected.find(game.prompts[0]) + game.prompts[0].size();
        expected.replace(token, 1, moves.substr(0, 1) + '\n' + moves[0] + notice);
        requireSession(play(game.options, moves), expected);
        requireSession(play(game.options, oneALine(moves)), expected);
    }
}

std::string wholeMoveNotice(const std::string& row) {
    return "Two numbers are a whole move, so the row is now " + row + ".\n";
}

TEST_CASE("In a script two numbers for a column are a whole move only right after a refusal") {
    const std::string opening = kNumbering + kAskToken + "x\n" + drawn(kEmpty);
    const std::string refusal = "Enter a number from 0 to 2, try again!\n";
    const std::string slip = kAskRow + "1\n" + kAskCol + "3\n" + refusal + kAskCol;
    const std::string rowIsZero = slip + "0\n" + wholeMoveNotice("0") + kAskCol;
    const std::string inOrder =
        "0\n" + drawn("@@@ x@@ @@@") + drawn("o@@ x@@ @@@") + kAskRow + "2\n";
    const std::string scripts[][2] = {
        {"x\n1 3\n0 2\n", rowIsZero + "2\n" + drawn("@@x @@@ @@@")},
        {"x\n1 3\n0 7\n1\n", rowIsZero + "7\n" + refusal + kAskCol + "1\n" + drawn("@x@ @@@ @@@")},
        {"x\n1 3\n2\n", slip + "2\n" + drawn("@@@ @@x @@@")},
        {"x\n1 3\n2 .\n", slip + "2\n" + drawn("@@@ @@x @@@")},
        {"x\n1 3\n3 1\n2\n", slip + "3\n" + refusal + kAskCol + "2\n" + drawn("@@@ @@x @@@")},
        {"x\n1 3\n0 2 1\n", slip + inOrder},
        {"x\n1\n0 2\n", kAskRow + "1\n" + kAskCol + inOrder},
        {"x\n3\n1\n0 2\n", kAskRow + "3\n" + refusal + kAskRow + "1\n" + kAskCol + inOrder},
    };
    for (const auto& [answers, dialogue] : scripts) {
        requireOutputStarts(play(kSampleOptions, answers), opening + dialogue);
    }
    requireOutputEnds(play("--two-player", "x\n1 0\n3 9\n"),
                      wholeMoveNotice("3") + "column => 9\n" +
                          "Enter a number from 1 to 3, try again!\ncolumn => \n");
}

// In a slip, # stands for any number on the board.
const std::vector<std::string> kRefusedSlips = {"7 #\n", "# 7\n", "#\n\n"};

// Types games as pairs, with a slip before each move. The same cells must be played as without.
void requireSlipsDoNoHarm(const std::vector<std::string>& slips,
                          Run (&playWithSlips)(const std::string&, const std::string&)) {
    constexpr unsigned kGames = 50;
    for (const Example& game : kExamples) {
        for (unsigned seed = 0; seed < kGames; ++seed) {
            std::mt19937 rng(seed);
            std::vector<std::string> moves;
            for (const char row : game.numbers) {
                for (const char col : game.numbers) {
                    moves.push_back({row, ' ', col, '\n'});
                }
            }
            std::shuffle(moves.begin(), moves.end(), rng);

            std::string clean = "x\n";
            std::string slipped = clean;
            for (const std::string& move : moves) {
                const std::string& slip = slips[rng() % slips.size()];
                slipped += replaceAll(slip, "#", {game.numbers[rng() % 3]}) + move;
                clean += move;
            }
            const Run run = playWithSlips(game.options, slipped);
            const std::vector<std::string> boards = boardsIn(run);
            requireLines(run, boards, boardsIn(play(game.options, clean)));
            REQUIRE_FALSE(boards.empty()); // or two empty lists would pass as the same game
            requireExit(run, 0);
        }
    }
}

TEST_CASE("After a refused row or column the move that is typed again is the one played") {
    requireSlipsDoNoHarm(kRefusedSlips, play);
}

TEST_CASE("Input that ends at any prompt is an error and leaves the next game unharmed") {
    for (const Example& game : kExamples) {
        for (std::size_t question = 0; question < 3; ++question) {
            const std::string& prompt = game.prompts[question];
            const std::string shown = game.session.substr(0, game.session.find(prompt)) + prompt;
            const Run run = play(game.options, oneALine(game.answers).substr(0, 2 * question));
            requireLines(run, linesOf(run.out), linesOf(shown + "\n"));
            requireExit(run, 1, kInputEnded);
            requireSession(play(game.options, game.answers), game.session);
        }
    }
}

constexpr std::size_t kLongestLine = 4096;

TEST_CASE("A line may have 4096 bytes and no more") {
    for (const Example& game : kExamples) {
        std::string longest = game.answers;
        longest.insert(0, kLongestLine - longest.size(), ' ');
        requireSession(play(game.options, longest), game.session);
        requireSession(play(game.options, longest + "\n"), game.session);

        const Run tooLong = play(game.options, longest + " \n");
        requireOutputEnds(tooLong, game.prompts[0] + "\n");
        requireExit(tooLong, 1, kLineTooLong);
    }
}

TEST_CASE("A result that cannot be written is an error") {
    struct FullAtTheResult : std::stringbuf {
        int sync() override {
            return str().find("wins") == std::string::npos ? 0 : -1;
        }
    } output;
    requireExit(playOn(output, kSampleOptions, kSampleAnswers), 1, kNotWritten);
}

std::string randomScript(std::mt19937& rng) {
    constexpr std::size_t kMostAnswers = 400;
    const std::vector<std::string> good = {"0", "1", "2", "3"};
    const std::vector<std::string> other = {"x", "O", "o", "", "4", "-1", "12", "\xFF", {'\0'}};
    const std::vector<std::string> gaps = {"\n", "\n", "\r\n", " ", ", ", ";", "\t"};
    std::string script = other[rng() % other.size()] + "\n";
    for (std::size_t left = rng() % kMostAnswers; left > 0; --left) {
        const std::vector<std::string>& answers = rng() % 4 == 0 ? other : good;
        script += answers[rng() % answers.size()];
        script += gaps[rng() % gaps.size()];
    }
    return script;
}

void requireTurns(const std::vector<std::string>& boards, char token) {
    for (std::size_t i = 1; i < boards.size(); ++i) {
        std::string expected = boards[i - 1];
        const auto changed =
            std::mismatch(expected.begin(), expected.end(), boards[i].begin()).first;
        CAPTURE(boards[i - 1], boards[i]);
        REQUIRE((changed != expected.end() && *changed == kOpen));
        *changed = token;
        REQUIRE(boards[i] == expected);
        token = token == 'x' ? 'o' : 'x';
    }
}

TEST_CASE("Whatever is typed the game ends and each board adds one token of the right player") {
    constexpr unsigned kScripts = 150;
    for (const std::string option : {"", " --two-player"}) {
        unsigned finished = 0;
        for (unsigned seed = 0; seed < kScripts; ++seed) {
            std::mt19937 rng(seed);
            const Run run = play("--seed " + std::to_string(seed) + option, randomScript(rng));
            const std::vector<std::string> boards = boardsIn(run);
            if (!boards.empty() && verdictOn(boards.back()) != "unfinished") {
                requireExit(run, 0);
                ++finished;
            } else {
                requireExit(run, 1, kInputEnded);
            }
            // The person starts against the computer; between two people, X does.
            INFO(run.given);
            requireTurns(boards, run.out.find("O player enter") == std::string::npos ? 'x' : 'o');
        }
        // The scripts prove little unless both endings come up.
        REQUIRE(finished > kScripts / 2);
        REQUIRE(finished < kScripts);
    }
}

// ---- Options ----

const std::string kUsage = R"(Usage: tictactoe [--two-player] [--seed N]
Play tic-tac-toe against a computer that moves at random.
Rows and columns are 0 to 2, and you start with either token.

  --two-player  two people play instead; rows and columns are 1 to 3,
                and X starts, whoever holds it
  --seed N      make the computer's moves repeatable; N is 0 to 4294967295
  -h, --help    show this text

Example: tictactoe --seed 42
Tokens are coloured on a terminal; set NO_COLOR=1 to turn that off.
Ctrl-C quits, as does the end of input (Ctrl-D; Ctrl-Z and Enter on Windows).
)";

TEST_CASE("Help covers both games and the ways to quit") {
    requireSession(play("-h", ""), kUsage);
    requireSession(play("--help", ""), kUsage);
}

TEST_CASE("A bad argument is named above the usage") {
    const std::string mistakes[][2] = {
        {"--fast", "tictactoe: unknown argument '--fast'\n"},
        {"--seed 1 2", "tictactoe: unknown argument '2'\n"},
        {"''", "tictactoe: unknown argument ''\n"},
        {"--seed", "tictactoe: bad or missing --seed ''\n"},
        {"--seed abc", "tictactoe: bad or missing --seed 'abc'\n"},
        {"--seed 12x", "tictactoe: bad or missing --seed '12x'\n"},
        {"--seed -1", "tictactoe: bad or missing --seed '-1'\n"},
        {"--seed 4294967296", "tictactoe: bad or missing --seed '4294967296'\n"},
    };
    for (const auto& [options, complaint] : mistakes) {
        const Run run = play(options, "");
        requireExit(run, 2, complaint + kUsage);
        REQUIRE(run.out.empty());
    }
}

TEST_CASE("Without a seed games differ") {
    // No game on these answers has a chance above 1 in 48, so ten alike would be no accident.
    constexpr int kGames = 10;
    std::set<std::string> transcripts;
    for (int i = 0; i < kGames; ++i) {
        const Run run = play("", "x 0 0 0 1 0 2 1 0 1 1 1 2 2 0 2 1 2 2");
        requireExit(run, 0);
        transcripts.insert(run.out);
    }
    REQUIRE(transcripts.size() > 1);
}

// ---- What needs a real process, and so POSIX ----
#ifndef _WIN32

#include <csignal>

#include <fcntl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

// Catch2 reports an abort as a failure, with the case and its answers.
void stopEndlessLoop(int /*signal*/) {
    std::fputs("Stopped what looks like an endless loop.\n", stderr);
    alarm(2); // the report itself can hang, if the loop was stopped while it allocated memory
    std::abort();
}

// Catch2 calls this around every case in the file.
struct Supervisor : Catch::TestEventListenerBase {
    using TestEventListenerBase::TestEventListenerBase;

    void testRunStarting(const Catch::TestRunInfo& /*run*/) override {
        setenv("NO_COLOR", "1", 1); // or gameMain would use colour when the tests run on a terminal
        std::signal(SIGPROF, stopEndlessLoop);
        resetAlarm();
    }

    void assertionStarting(const Catch::AssertionInfo& /*assertion*/) override {
        resetAlarm();
    }

    // The alarm counts processor time, so a busy machine does not set it off. It is short,
    // because an endless loop that prints is filling the memory meanwhile.
    static void resetAlarm() {
        itimerval timer{};
        timer.it_value.tv_sec = 2;
        setitimer(ITIMER_PROF, &timer, nullptr);
    }
};
CATCH_REGISTER_LISTENER(Supervisor)

enum class Device { Pipe, Terminal };

struct Wiring {
    Device input = Device::Pipe;
    Device output = Device::Pipe;
    std::string awaited{}; // the input stays open until the program has printed this
};

struct Channel {
    int reader;
    int writer;
};

Channel openPipe() {
    int ends[2] = {};
    REQUIRE(pipe(ends) == 0);
    return {ends[0], ends[1]};
}

// The reader is the program's side and the writer is the person's. The terminal adds no echo and
// no CR, so whatever appears on it was printed by the program.
Channel openTerminal() {
    const int person = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((person >= 0 && grantpt(person) == 0 && unlockpt(person) == 0));
    const int program = open(ptsname(person), O_RDWR | O_NOCTTY);
    termios modes{};
    REQUIRE(tcgetattr(program, &modes) == 0);
    modes.c_lflag &= ~tcflag_t{ECHO};
    modes.c_oflag &= ~tcflag_t{OPOST};
    REQUIRE(tcsetattr(program, TCSANOW, &modes) == 0);
    return {program, person};
}

const std::string kTheEnd = "text that is never printed";

// Also stops at the end of the output, and at a size that only an endless loop would reach.
void readUntil(const int from, const std::string_view awaited, std::string& text) {
    constexpr std::size_t kEnough = 100'000;
    while (text.find(awaited) == std::string::npos && text.size() < kEnough) {
        char buffer[BUFSIZ];
        const ssize_t count = read(from, buffer, sizeof buffer);
        if (count <= 0) {
            return;
        }
        text.append(buffer, buffer + count);
    }
}

// Runs a shell command on the given input, which must be small enough to wait in a pipe.
Run execute(const std::string& command, const std::string& input, const Wiring& wiring = {}) {
    constexpr unsigned kSecondsAllowed = 5;
    Run run{command + "\nanswers: " + visible(input)};
    const Channel keys = wiring.input == Device::Terminal ? openTerminal() : openPipe();
    Channel screen = wiring.output == Device::Terminal ? openTerminal() : openPipe();
    if (wiring.output == Device::Terminal) {
        std::swap(screen.reader, screen.writer);
    }
    const Channel errors = openPipe();
    REQUIRE(write(keys.writer, input.data(), input.size()) == static_cast<ssize_t>(input.size()));

    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        close(keys.writer); // first, since with the real input closed it may be descriptor 0
        close(screen.reader);
        dup2(keys.reader, STDIN_FILENO);
        dup2(screen.writer, STDOUT_FILENO);
        dup2(errors.writer, STDERR_FILENO);
        alarm(kSecondsAllowed);
        execl("/bin/sh", "sh", "-c", ("exec " + command).c_str(), nullptr);
        _exit(EXIT_FAILURE);
    }
    close(keys.reader);
    close(screen.writer);
    close(errors.writer);

    readUntil(screen.reader, wiring.awaited, run.out);
    close(keys.writer);
    readUntil(screen.reader, kTheEnd, run.out);
    close(screen.reader);
    readUntil(errors.reader, kTheEnd, run.err);
    close(errors.reader);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return run;
}

Run playAtTerminal(const std::string& options, const std::string& answers) {
    const std::string ctrlD = "\4";
    return execute("./tictactoe " + options, answers + ctrlD,
                   {Device::Terminal, Device::Pipe, kTheEnd});
}

TEST_CASE("The real program plays the sample session") {
    // With this TERM, only the pipe keeps the colour off.
    const std::string command = "env -i TERM=xterm ./tictactoe " + kSampleOptions;
    requireSession(execute(command, oneALine(kSampleAnswers)), kSampleSession);
}

TEST_CASE("Each prompt is shown before the program waits") {
    for (const Example& game : kExamples) {
        for (std::size_t question = 0; question < 3; ++question) {
            // The input ends only once the prompt has come; without it, the alarm ends the game.
            const std::string answers = oneALine(game.answers).substr(0, 2 * question);
            const Wiring wiring = {Device::Pipe, Device::Pipe, game.prompts[question]};
            requireExit(execute("./tictactoe " + game.options, answers, wiring), 1, kInputEnded);
        }
    }
}

TEST_CASE("A line that is too long is refused without waiting for its end") {
    const Wiring leftOpen = {Device::Pipe, Device::Pipe, kTheEnd};
    for (const Example& game : kExamples) {
        const std::string command = "./tictactoe " + game.options;
        requireExit(execute(command, std::string(kLongestLine + 1, ' '), leftOpen), 1,
                    kLineTooLong);
        requireExit(execute(command + " < /dev/zero", ""), 1, kLineTooLong);
    }
}

TEST_CASE("Output that cannot be written stops even a game with endless input") {
    // Where there is no /dev/full, a closed standard output fails as well.
    const std::string nowhere = access("/dev/full", W_OK) == 0 ? " > /dev/full" : " >&-";
    for (const Example& game : kExamples) {
        // The alarm does not reach into a pipeline, so ulimit stands in for it.
        const std::string pipeline = "yes a 2>&- | ./tictactoe " + game.options + nowhere;
        requireExit(execute("sh -c 'ulimit -t 4; " + pipeline + "'", ""), 1, kNotWritten);
    }
}

TEST_CASE("At a terminal a bad answer is told how to quit and an occupied cell is not") {
    const std::string hint = ", try again! (Ctrl-C quits)\n";
    requireOutputStarts(playAtTerminal(kSampleOptions, "q\n"),
                        kNumbering + kAskToken + "Enter the letter X or O" + hint);
    const Run run = playAtTerminal(kSampleOptions, "x\n0 0\nquit\n0 1\n");
    requireOutputEnds(run, kAskRow + "Enter a number from 0 to 2" + hint + kAskRow + kAskCol +
                               "1\no has selected 0, 1 already try again!\n" + kAskRow + "\n");
    requireExit(run, 1, kInputEnded);
}

// A terminal shows what is typed by itself, so that is missing from the game's output.
const std::string kUpToTheColumn = kNumbering + kAskToken + drawn(kEmpty) + kAskRow + kAskCol;

TEST_CASE("At a terminal an answer is echoed only if it was not typed at its own prompt") {
    const std::string board = drawn("@@@ @@x @@@");
    requireOutputStarts(playAtTerminal(kSampleOptions, "x\n1\n2\n"), kUpToTheColumn + board);
    requireOutputStarts(playAtTerminal(kSampleOptions, "x\n1 2\n"), kUpToTheColumn + "2\n" + board);
}

TEST_CASE("At a terminal a new line of two numbers for a column is a whole move") {
    const std::string refusal = "Enter a number from 0 to 2, try again! (Ctrl-C quits)\n" + kAskCol;
    const std::string rowIsZero = wholeMoveNotice("0") + kAskCol;
    const std::string fromTheColumnOn[][2] = {
        {"x\n1 3\n0 2\n", "3\n" + refusal + rowIsZero + "2\n" + drawn("@@x @@@ @@@")},
        {"x\n1 3\n2\n", "3\n" + refusal + drawn("@@@ @@x @@@")},
        {"x\n1\n0 2\n", rowIsZero + "2\n" + drawn("@@x @@@ @@@")},
        {"x\n1\n0 7\n2\n", rowIsZero + "7\n" + refusal + drawn("@@x @@@ @@@")},
        {"x\n1\n2 .\n", drawn("@@@ @@x @@@")},
        {"x\n1\n0 2 1\n", drawn("@@@ x@@ @@@")},
        {"x\n1 0 2\n", "0\n" + drawn("@@@ x@@ @@@")},
    };
    for (const auto& [answers, dialogue] : fromTheColumnOn) {
        requireOutputStarts(playAtTerminal(kSampleOptions, answers), kUpToTheColumn + dialogue);
    }
    // A zero typed for the letter O is taken as a row, which the next line puts right.
    requireOutputStarts(playAtTerminal(kSampleOptions, "0\n1 1\n"),
                        kNumbering + kAskToken + "0 is a number, not a letter, so X is played.\n" +
                            drawn(kEmpty) + kAskRow + "0\n" + kAskCol + wholeMoveNotice("1") +
                            kAskCol + "1\n" + drawn("@@@ @x@ @@@"));
}

TEST_CASE("At a terminal a move typed again is the one played even after a row alone") {
    std::vector<std::string> slips = kRefusedSlips;
    slips.emplace_back("#\n");
    requireSlipsDoNoHarm(slips, playAtTerminal);
}

Run playOnScreen(const std::string& variables, const Example& game) {
    return execute("env -i " + variables + " ./tictactoe " + game.options, game.answers,
                   {Device::Pipe, Device::Terminal});
}

TEST_CASE("On a terminal each token on the board has its colour and the text is the same") {
    for (const Example& game : kExamples) {
        const std::string orangeX = "\x1B[38;5;166m" + game.tokens.substr(0, 1) + "\x1B[0m";
        const std::string blueO = "\x1B[38;5;32m" + game.tokens.substr(1) + "\x1B[0m";
        std::string expected;
        std::istringstream session(game.session);
        for (std::string line; std::getline(session, line);) {
            const bool boardRow = line.find(" | ") <= 1 && line != "1 |   | O |   |";
            if (boardRow) {
                line = replaceAll(line, {game.tokens[0]}, orangeX);
                line = replaceAll(line, {game.tokens[1]}, blueO);
            }
            expected += line + "\n";
        }
        requireSession(playOnScreen("TERM=xterm", game), expected);
        requireSession(playOnScreen("TERM=xterm NO_COLOR=", game), expected);
    }
}

TEST_CASE("There is no colour on a plain terminal or when it is unwanted") {
    for (const std::string variables : {"", "TERM=", "TERM=dumb", "TERM=xterm NO_COLOR=1"}) {
        requireSession(playOnScreen(variables, kExamples[0]), kSampleSession);
    }
}

#else
[[maybe_unused]] const int kColourOff = _putenv("NO_COLOR=1"); // as the Supervisor does elsewhere
#endif
