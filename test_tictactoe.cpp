// The three functions are called directly; main is tested by running ./tictactoe.
#include "tictactoe.h"

#define CATCH_CONFIG_ENABLE_PAIR_STRINGMAKER // so that a failure shows what a std::map holds
#include <catch.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;
using namespace std::string_literals;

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
const std::vector<std::pair<std::string, std::string>> kLineNames = {
    {"### @@@ @@@", "across the first row"},
    {"@@@ ### @@@", "across the second row"},
    {"@@@ @@@ ###", "across the third row"},
    {"#@@ #@@ #@@", "down the first column"},
    {"@#@ @#@ @#@", "down the second column"},
    {"@@# @@# @@#", "down the third column"},
    {"#@@ @#@ @@#", "on the diagonal from the top left"},
    {"@@# @#@ #@@", "on the diagonal from the top right"},
};

TEST_CASE("Three in a line win, and the line is named") {
    const char token = GENERATE('x', 'o');
    const auto [pattern, name] = GENERATE(from_range(kLineNames));
    std::string position = pattern;
    std::replace(position.begin(), position.end(), '#', token);
    CAPTURE(position);
    const Result result = checkWinner(boardOf(position).cells);
    CHECK(result.status == Status::Win);
    CHECK(result.winner == token);
    CHECK(result.line.name == name);
}

TEST_CASE("Of two lines that one move completes, the first in order is named") {
    const auto [position, name] = GENERATE(table<std::string, std::string>({
        {"xxx xoo xoo", "across the first row"},
        {"xox oxx oox", "down the third column"},
        {"xox oxo xox", "on the diagonal from the top left"},
    }));
    CAPTURE(position);
    CHECK(checkWinner(boardOf(position).cells).line.name == name);
}

TEST_CASE("A full board is a draw unless the ninth move won; any other is unfinished") {
    const auto [position, status, winner] = GENERATE(table<std::string, Status, char>({
        {"xox xoo oxx", Status::Draw, '@'},
        {"xox oxo oxx", Status::Win, 'x'},
        {"@@@ @@@ @@@", Status::Unfinished, '@'},
        {"xxo @@@ @@@", Status::Unfinished, '@'},
        {"xox xoo ox@", Status::Unfinished, '@'},
    }));
    CAPTURE(position);
    const Result result = checkWinner(boardOf(position).cells);
    CHECK(result.status == status);
    CHECK(result.winner == winner);
}

TEST_CASE("The board is printed to standard output, or to the stream that is given") {
    const Board board = boardOf("xo@ @x@ o@@");
    const std::string expected = "x | o | @\n--|---|--\n@ | x | @\n--|---|--\no | @ | @\n\n";
    std::ostringstream given;
    printBoard(board.cells, given);
    CHECK(given.str() == expected);

    std::ostringstream standard;
    std::streambuf* const original = std::cout.rdbuf(standard.rdbuf());
    printBoard(board.cells);
    std::cout.rdbuf(original);
    CHECK(standard.str() == expected);
}

TEST_CASE("The computer's move is one draw modulo the open cells, counted row by row") {
    const Cell open[] = {{0, 1}, {0, 2}, {1, 0}, {2, 0}, {2, 1}};
    std::mt19937 rng(GENERATE(range(0U, 20U)));
    std::mt19937 twin = rng;
    const Cell move = computerMove(boardOf("x@@ @ox @@o").cells, rng).value();
    CHECK(indexOf(move) == indexOf(open[twin() % std::size(open)]));
    CHECK((rng == twin));
}

TEST_CASE("On a full board the computer has no move, and draws no number") {
    std::mt19937 rng(1);
    CHECK_FALSE(computerMove(boardOf("xox xoo oxx").cells, rng).has_value());
    CHECK((rng == std::mt19937(1)));
}

// ---- Running the program ----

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

struct Run {
    int status; // -1 if the program was killed
    std::string out;
    std::string err;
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
Run run(const std::string& command, const std::string_view input, const Wiring& wiring = {}) {
    constexpr unsigned kSecondsAllowed = 5;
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
        dup2(keys.reader, STDIN_FILENO);
        dup2(screen.writer, STDOUT_FILENO);
        dup2(errors.writer, STDERR_FILENO);
        close(keys.writer);
        close(screen.reader);
        alarm(kSecondsAllowed);
        execl("/bin/sh", "sh", "-c", ("exec " + command).c_str(), nullptr);
        _exit(EXIT_FAILURE);
    }
    close(keys.reader);
    close(screen.writer);
    close(errors.writer);

    Run result{};
    readUntil(screen.reader, wiring.awaited, result.out);
    close(keys.writer);
    readUntil(screen.reader, kTheEnd, result.out);
    close(screen.reader);
    readUntil(errors.reader, kTheEnd, result.err);
    close(errors.reader);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return result;
}

// The transcript of a game that must finish.
std::string play(const std::string& command, const std::string& input, const Wiring& wiring = {}) {
    const Run result = run(command, input, wiring);
    CAPTURE(command, input, result.out, result.err);
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    return result.out;
}

std::string replaceAll(std::string text, const std::string& from, const std::string& with) {
    for (auto at = text.find(from); at != std::string::npos;
         at = text.find(from, at + with.size())) {
        text.replace(at, from.size(), with);
    }
    return text;
}

// ---- The dialogue ----

const std::string kInputEnded = "tictactoe: the input ended before the game did\n";
const std::string kSampleCommand = "./tictactoe --seed 165";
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

// What the tests of the input rules need to know about a game.
struct Example {
    std::string command;
    std::string answers;
    std::string session;
    std::string prompts[3]; // the first of each kind: token, row, column
    std::string range;
    std::string outOfRange;
    std::string tokens; // as the board shows them
};

const std::vector<Example> kExamples = {
    {kSampleCommand,
     kSampleAnswers,
     kSampleSession,
     {"Choose your token, X or O (default X) ", "X player enter your ROW ",
      "X player enter your COL "},
     "0 to 2",
     "3",
     "xo"},
    {"./tictactoe --two-player",
     "o 1 1 1 1 1 2 2 2 1 3 3 3",
     kTwoPlayerSession,
     {"Enter Player 1 Choice (O / X(default)) > ", "Player 2: X - move\nrow => ", "column => "},
     "1 to 3",
     "0",
     "XO"},
};

std::string oneALine(const std::string& answers) {
    return replaceAll(answers, " ", "\n") + "\n";
}

TEST_CASE("The sample sessions are replayed byte for byte") {
    const Example game = GENERATE(from_range(kExamples));
    CHECK(play(game.command, oneALine(game.answers)) == game.session);
}

TEST_CASE("A taken cell names its holder, and costs no turn and no random draw") {
    // The sample asks for the computer's cell; this game asks for the person's own instead.
    CHECK(play(kSampleCommand, "x 0 0 0 0 1 0 1 1 2 0") ==
          replaceAll(kSampleSession, "COL 1\no has selected 0, 1 already try again!\n",
                     "COL 0\nx has selected 0, 0 already try again!\n"));
}

TEST_CASE("The last board is followed by the result, and nobody moves after it") {
    const auto [options, answers, ending] = GENERATE(table<std::string, std::string, std::string>({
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
        {"--two-player", "x 1 1 1 2 1 3 2 1 2 2 2 3 3 2 3 1 3 3", "X |\n\nPlayer 1 - X - Won"},
        {"--two-player", "x 1 1 1 2 1 3 2 2 2 1 2 3 3 2 3 1 3 3", "X |\n\nOops! It's a Draw!"},
    }));
    const std::string spareMoves = " 1 1 2 2";
    CHECK_THAT(play("./tictactoe " + options, answers + spareMoves), EndsWith(ending + "\n"));
}

TEST_CASE("The token is X or O in either case, Enter means X, and the person starts") {
    const auto [answer, player, firstRow] = GENERATE(table<std::string, std::string, std::string>({
        {"x", "X", "x | o | @"},
        {"X", "X", "x | o | @"},
        {"", "X", "x | o | @"},
        {"o", "O", "o | x | @"},
        {"O", "O", "o | x | @"},
    }));
    CHECK_THAT(play(kSampleCommand, answer + "\n0 0 1 0 1 1 2 0"),
               Contains("(default X) " + answer + "\n@ | @ | @\n") &&
                   Contains(player + " player enter your ROW 0\n" + player +
                            " player enter your COL 0\n") &&
                   Contains("\n\n" + firstRow));
}

TEST_CASE("Of two people, Enter gives Player 1 the X, and a taken cell keeps the turn") {
    CHECK_THAT(
        play("./tictactoe --two-player", "\n1 1 2 3 2 3 1 2 2 2 1 3"),
        Contains("> \nPlayer 1 : X  <=============> Player 2: O\nRows and columns") &&
            Contains("Player 2: O - move\nrow => 2\ncolumn => 3\n | X |") &&
            Contains("O has selected 2, 3 already try again!\nPlayer 1: X - move\nrow => 1\n"));
}

TEST_CASE("However the answers are separated, the game is the same") {
    const Example game = GENERATE(from_range(kExamples));
    const auto [before, between, after] = GENERATE(table<std::string, std::string, std::string>({
        {"", " ", "\n"},
        {"", ", ", "\n"},
        {"", ";", "\n"},
        {"", "\t", "\n"},
        {"", "\r", "\r"},
        {"", "\r\n", "\r\n"},
        {"", "\n", ""},
        {" \t", " ,;\n ", ",\n"},
        {"\xEF\xBB\xBF", "\r\n", "\r\n"},
    }));
    CHECK(play(game.command, before + replaceAll(game.answers, " ", between) + after) ==
          game.session);
}

// Checks that one bad line at the given prompt adds a refusal to the session, and nothing else.
void checkRefusal(const Example& game, const std::size_t question, const std::string& line,
                  const std::string_view echo) {
    const std::string rule = question == 0 ? "the letter X or O" : "a number from " + game.range;
    const std::string& prompt = game.prompts[question];
    std::string expected = game.session;
    expected.insert(expected.find(prompt),
                    prompt + std::string(echo) + "\nEnter " + rule + ", try again!\n");
    CHECK(play(game.command, oneALine(game.answers).insert(2 * question, line + "\n")) == expected);
}

TEST_CASE("A bad answer is refused at every prompt, with the rest of its line") {
    const Example game = GENERATE(from_range(kExamples));
    const std::size_t question = GENERATE(0U, 1U, 2U);
    const auto [line, echo] = GENERATE_COPY(table<std::string, std::string>({
        {game.outOfRange, game.outOfRange},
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
        {"1\0"s, "1?"},
    }));
    checkRefusal(game, question, line, echo);
}

TEST_CASE("A blank line or a token is refused as a row or a column") {
    const Example game = GENERATE(from_range(kExamples));
    const std::size_t question = GENERATE(1U, 2U);
    checkRefusal(game, question, "", "");
    checkRefusal(game, question, " ,\r", "");
    checkRefusal(game, question, "x", "x");
}

TEST_CASE("A row number at the token question means X, and is the first row") {
    const Example game = GENERATE(from_range(kExamples));
    const std::string moves = game.answers.substr(2);
    const std::string& prompt = game.prompts[0];
    const std::string notice = moves[0] + " is a number, not a letter, so X is played.\n"s;
    const std::string expected = replaceAll(play(game.command, "x " + moves), prompt + "x\n",
                                            prompt + moves[0] + "\n" + notice);
    CHECK(play(game.command, moves) == expected);
    CHECK(play(game.command, oneALine(moves)) == expected);
}

TEST_CASE("Each prompt is shown before the program waits, and input that ends there is an error") {
    const Example game = GENERATE(from_range(kExamples));
    const std::size_t question = GENERATE(0U, 1U, 2U);
    const std::string& prompt = game.prompts[question];
    const Run result = run(game.command, oneALine(game.answers).substr(0, 2 * question),
                           {Device::Pipe, Device::Pipe, prompt});
    CHECK(result.out == game.session.substr(0, game.session.find(prompt)) + prompt + "\n");
    CHECK(result.err == kInputEnded);
    CHECK(result.status == 1);
}

TEST_CASE("A line may have 4096 bytes, and one more ends the program at once") {
    constexpr std::size_t kLimit = 4096;
    const Example game = GENERATE(from_range(kExamples));
    const std::string longest = std::string(kLimit - game.answers.size(), ' ') + game.answers;
    CHECK(play(game.command, longest) == game.session);
    CHECK(play(game.command, longest + "\n") == game.session);

    const Wiring leftOpen = {Device::Pipe, Device::Pipe, kTheEnd};
    for (const Run& result :
         {run(game.command, longest + " ", leftOpen), run(game.command + " < /dev/zero", "")}) {
        CHECK(result.err == "tictactoe: an input line is over 4096 bytes\n");
        CHECK(result.status == 1);
    }
}

TEST_CASE("Output that cannot be written is an error") {
    const Example game = GENERATE(from_range(kExamples));
    // Where there is no /dev/full, a closed standard output fails as well.
    const std::string redirection = access("/dev/full", W_OK) == 0 ? " > /dev/full" : " >&-";
    const Run result = run(game.command + redirection, "a\n");
    CHECK(result.err == "tictactoe: the output could not be written\n");
    CHECK(result.status == 1);
}

TEST_CASE("At a terminal an answer is echoed only if it was not typed at its own prompt") {
    const auto [typed, shown] = GENERATE(table<std::string, std::string>({
        {"x\n1\n2\n", "ROW X player enter your COL @"},
        {"x\n1 2\n", "ROW X player enter your COL 2\n@"},
        {"1\n2\n", "ROW 1\nX player enter your COL @"},
    }));
    const std::string ctrlD = "\4";
    const Run result =
        run(kSampleCommand, typed + ctrlD, {Device::Terminal, Device::Pipe, kTheEnd});
    CHECK_THAT(result.out, Contains(shown));
    CHECK(result.status == 1);
}

const std::string kWholeMove = "Two numbers are a whole move, so the row is now ";

// What a game prints on these lines, whether or not they finish it.
std::string shownAfter(const std::string& command, const std::string& lines, const Device input) {
    if (input == Device::Terminal) {
        return run(command, lines + "\4", {input, Device::Pipe, kTheEnd}).out; // "\4" is Ctrl-D
    }
    return run(command, lines).out;
}

std::vector<std::string> boardsIn(const std::string& transcript);

TEST_CASE("Two numbers for a column are a whole move at a terminal or after a refusal") {
    const auto [input, lines, row, meant] =
        GENERATE(table<Device, std::string, std::string, std::string>({
            {Device::Pipe, "x\n1 3\n0 2\n", "0", "x 0 2"},
            {Device::Terminal, "x\n1 3\n0 2\n", "0", "x 0 2"},
            {Device::Pipe, "x\n1 3\n2\n", "", "x 1 2"},
            {Device::Terminal, "x\n1 3\n2\n", "", "x 1 2"},
            {Device::Terminal, "x\n1\n0 2\n", "0", "x 0 2"},
            {Device::Terminal, "x\n1\n0 7\n2\n", "0", "x 0 2"},
            {Device::Terminal, "x\n1\n2 .\n", "", "x 1 2"},
            {Device::Pipe, "x\n1\n0 2\n", "", "x 1 0 2"},
            {Device::Terminal, "0\n1 1\n", "1", "x 1 1"},
        }));
    CAPTURE(lines);
    const std::string shown = shownAfter(kSampleCommand, lines, input);
    // With no echo from the terminal, a board begins on its prompt's line.
    const std::string apart = replaceAll(replaceAll(shown, "X) ", "X)\n"), "COL ", "COL\n");
    CHECK(boardsIn(apart) == boardsIn(run(kSampleCommand, meant).out));
    CHECK((shown.find(kWholeMove + row) == std::string::npos) == row.empty());
}

TEST_CASE("At a terminal a refusal says how to quit") {
    CHECK_THAT(shownAfter(kSampleCommand, "q\nx\nq\n", Device::Terminal),
               Contains("X or O, try again! (Ctrl-C quits)\n") &&
                   Contains("0 to 2, try again! (Ctrl-C quits)\n"));
}

// ---- Colour ----

TEST_CASE("On a terminal each token has its colour, and the text is the same") {
    const Example game = GENERATE(from_range(kExamples));
    const std::string variables = GENERATE("TERM=xterm", "TERM=xterm NO_COLOR=");
    std::string shown = play("env -i " + variables + " " + game.command, game.answers,
                             {Device::Pipe, Device::Terminal});
    const char letterX = game.tokens[0];
    const char letterO = game.tokens[1];
    const std::string orangeX = "\x1B[38;5;166m"s + letterX + "\x1B[0m";
    const std::string blueO = "\x1B[38;5;32m"s + letterO + "\x1B[0m";
    CHECK_THAT(shown, Contains(orangeX + " | " + blueO + " | " + blueO));
    shown = replaceAll(shown, orangeX, {letterX});
    shown = replaceAll(shown, blueO, {letterO});
    CHECK(shown == game.session);
}

TEST_CASE("There is no colour on a pipe, on a plain terminal, or when it is unwanted") {
    const auto [variables, output] = GENERATE(table<std::string, Device>({
        {"TERM=xterm", Device::Pipe},
        {"", Device::Terminal},
        {"TERM=", Device::Terminal},
        {"TERM=dumb", Device::Terminal},
        {"TERM=xterm NO_COLOR=1", Device::Terminal},
    }));
    CHECK(play("env -i " + variables + " " + kSampleCommand, kSampleAnswers,
               {Device::Pipe, output}) == kSampleSession);
}

// ---- Options ----

TEST_CASE("Help covers both games, colour, the seed's range, an example and the way to quit") {
    const std::string option = GENERATE("-h", "--help");
    CHECK_THAT(play("./tictactoe " + option, ""),
               StartsWith("Usage: ") && Contains("0 to 2, and you start") && Contains("1 to 3") &&
                   Contains("X starts") && Contains("0 to 4294967295") && Contains("Example: ") &&
                   Contains("NO_COLOR") && Contains("Ctrl-D") && Contains("Ctrl-C"));
}

TEST_CASE("A bad argument is named, above the usage") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"--fast", "unknown argument '--fast'"},
        {"--seed 1 2", "unknown argument '2'"},
        {"''", "unknown argument ''"},
        {"--seed", "bad or missing --seed ''"},
        {"--seed abc", "bad or missing --seed 'abc'"},
        {"--seed 12x", "bad or missing --seed '12x'"},
        {"--seed -1", "bad or missing --seed '-1'"},
        {"--seed 4294967296", "bad or missing --seed '4294967296'"},
    }));
    const Run result = run("./tictactoe " + arguments, "");
    CHECK(result.err == "tictactoe: " + complaint + "\n" + play("./tictactoe --help", ""));
    CHECK(result.out.empty());
    CHECK(result.status == 2);
}

TEST_CASE("Without a seed, games differ") {
    // No game on these answers has a chance above 1 in 48, so ten alike would be no accident.
    constexpr int kGames = 10;
    const std::string everyCell = "x 0 0 0 1 0 2 1 0 1 1 1 2 2 0 2 1 2 2";
    std::set<std::string> transcripts;
    for (int i = 0; i < kGames; ++i) {
        transcripts.insert(play("./tictactoe", everyCell));
    }
    CHECK(transcripts.size() > 1);
}

// ---- Every position ----

using Tally = std::map<std::string, int>;

std::string verdictOn(const std::string& position) {
    const Result result = checkWinner(boardOf(position).cells);
    if (result.status == Status::Win) {
        return result.winner + " wins"s;
    }
    return result.status == Status::Draw ? "draw" : "unfinished";
}

// Plays out every game, with x first, and counts how often each position comes up.
Tally walkGameTree() {
    Tally visits;
    std::vector<std::string> pending = {kEmpty};
    while (!pending.empty()) {
        const std::string position = pending.back();
        pending.pop_back();
        ++visits[position];
        if (verdictOn(position) != "unfinished") {
            continue;
        }
        const char token = std::count(position.begin(), position.end(), '@') % 2 == 1 ? 'x' : 'o';
        for (std::size_t i = 0; i < position.size(); ++i) {
            if (position[i] == '@') {
                pending.push_back(position);
                pending.back()[i] = token;
            }
        }
    }
    return visits;
}

const Tally& everyPosition() {
    static const Tally visits = walkGameTree();
    return visits;
}

TEST_CASE("The whole game tree meets the published counts") {
    const Tally publishedGames = {{"x wins", 131'184}, {"o wins", 77'904}, {"draw", 46'080}};
    const Tally publishedPositions = {
        {"x wins", 626}, {"o wins", 316}, {"draw", 16}, {"unfinished", 4'520}};
    Tally games;
    Tally positions;
    for (const auto& [position, visits] : everyPosition()) {
        games[verdictOn(position)] += visits;
        ++positions[verdictOn(position)];
    }
    games.erase("unfinished");
    CHECK(games == publishedGames);
    CHECK(positions == publishedPositions);
}

// The pattern and the name of the first line that the token fills.
std::pair<std::string, std::string> firstLineOf(const char token, const std::string& position) {
    const auto fits = [token](const char mark, const char cell) {
        return mark != '#' || cell == token;
    };
    for (const auto& line : kLineNames) {
        if (std::equal(line.first.begin(), line.first.end(), position.begin(), fits)) {
            return line;
        }
    }
    return {};
}

TEST_CASE("In every win the named line holds the winner's three tokens, and comes first") {
    for (const auto& [position, visits] : everyPosition()) {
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
        const auto [pattern, name] = firstLineOf(result.winner, position);
        REQUIRE(marked == pattern);
        REQUIRE(result.line.name == name);
    }
}

TEST_CASE("In every unfinished position the computer picks only open cells, and about evenly") {
    // A count's standard deviation is under 20, so the margin is more than six of them.
    constexpr int kPicksPerCell = 400;
    constexpr int kMargin = 120;
    std::mt19937 rng(1);
    for (const auto& [position, visits] : everyPosition()) {
        if (verdictOn(position) != "unfinished") {
            continue;
        }
        const Board board = boardOf(position);
        const auto openCells = std::count(position.begin(), position.end(), '@');
        std::vector<int> picks(position.size());
        for (int i = 0; i < kPicksPerCell * openCells; ++i) {
            ++picks.at(indexOf(computerMove(board.cells, rng).value()));
        }
        CAPTURE(position, picks);
        for (std::size_t i = 0; i < position.size(); ++i) {
            REQUIRE(picks[i] ==
                    (position[i] == '@' ? Approx(kPicksPerCell).margin(kMargin) : Approx(0)));
        }
    }
}

// ---- Any input ----

std::string randomScript(std::mt19937& rng) {
    constexpr std::size_t kMostAnswers = 400;
    const std::vector<std::string> good = {"0", "1", "2", "3"};
    const std::vector<std::string> other = {"x", "O", "o", "", "4", "-1", "12", "\xFF", "\0"s};
    const std::vector<std::string> gaps = {"\n", "\n", "\r\n", " ", ", ", ";", "\t"};
    std::string script = other[rng() % other.size()] + "\n";
    for (std::size_t left = rng() % kMostAnswers; left > 0; --left) {
        const std::vector<std::string>& answers = rng() % 4 == 0 ? other : good;
        script += answers[rng() % answers.size()];
        script += gaps[rng() % gaps.size()];
    }
    return script;
}

// The position of each board in a transcript of either game.
std::vector<std::string> boardsIn(const std::string& transcript) {
    const std::map<char, char> meaning = {{'x', 'x'}, {'X', 'x'}, {'o', 'o'},
                                          {'O', 'o'}, {'@', '@'}, {' ', '@'}};
    std::vector<std::string> boards;
    std::size_t rows = 0;
    std::istringstream lines(transcript);
    for (std::string line; std::getline(lines, line);) {
        const bool framed = line.find(" | ") == 0;
        const bool plain = line.find(" | ") == 1 && line.back() != '|';
        if (framed || plain) {
            boards.resize(rows / 3 + 1, kEmpty);
            for (std::size_t col = 0; col < 3; ++col) {
                const char shown = line.at(4 * col + (framed ? 3 : 0));
                boards.back()[indexOf({rows % 3, col})] = meaning.at(shown);
            }
            ++rows;
        }
    }
    return boards;
}

void checkTurns(const std::vector<std::string>& boards, char token) {
    for (std::size_t i = 1; i < boards.size(); ++i) {
        std::string expected = boards[i - 1];
        const auto changed =
            std::mismatch(expected.begin(), expected.end(), boards[i].begin()).first;
        REQUIRE((changed != expected.end() && *changed == '@'));
        *changed = token;
        REQUIRE(boards[i] == expected);
        token = token == 'x' ? 'o' : 'x';
    }
}

TEST_CASE("Whatever is typed, the game ends, and each board adds one token of the right player") {
    constexpr unsigned kScripts = 150;
    const std::string option = GENERATE("", " --two-player");
    unsigned finished = 0;
    for (unsigned seed = 0; seed < kScripts; ++seed) {
        std::mt19937 rng(seed);
        const std::string script = randomScript(rng);
        const Run result = run("./tictactoe --seed " + std::to_string(seed) + option, script);
        CAPTURE(option, seed, script, result.out);

        // The person starts against the computer; between two people, X does.
        const std::vector<std::string> boards = boardsIn(result.out);
        checkTurns(boards, result.out.find("O player enter") == std::string::npos ? 'x' : 'o');
        const bool over = !boards.empty() && verdictOn(boards.back()) != "unfinished";
        REQUIRE(result.err == (over ? "" : kInputEnded));
        REQUIRE(result.status == (over ? 0 : 1));
        finished += over ? 1 : 0;
    }
    // The scripts prove little unless both endings come up.
    CHECK(finished > kScripts / 2);
    CHECK(finished < kScripts);
}
