// Tic-tac-toe in four functions. The tables come first, then the three functions, then main.
#include "tictactoe.h"

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <unistd.h>

namespace {

constexpr Line kLines[] = {
    {{{0, 0}, {0, 1}, {0, 2}}, "across the first row"},
    {{{1, 0}, {1, 1}, {1, 2}}, "across the second row"},
    {{{2, 0}, {2, 1}, {2, 2}}, "across the third row"},
    {{{0, 0}, {1, 0}, {2, 0}}, "down the first column"},
    {{{0, 1}, {1, 1}, {2, 1}}, "down the second column"},
    {{{0, 2}, {1, 2}, {2, 2}}, "down the third column"},
    {{{0, 0}, {1, 1}, {2, 2}}, "on the diagonal from the top left"},
    {{{0, 2}, {1, 1}, {2, 0}}, "on the diagonal from the top right"},
};

// Orange and blue of middle brightness: they show on dark and on light backgrounds.
constexpr std::string_view kColourOfX = "\x1B[38;5;166m";
constexpr std::string_view kColourOfO = "\x1B[38;5;32m";
constexpr std::string_view kColourOff = "\x1B[0m";

// Every answer that a question allows, with the array index that it stands for.
using Answers = std::map<std::string, std::size_t>;

// One prompt for each answer that is needed before the next board can be drawn.
using Prompts = std::vector<std::string>;

struct Player {
    char token;
    Prompts prompts;     // for a row and a column; the computer has none
    std::string victory; // what is announced if this player wins
};

// What the token question settles. The two players swap places after every move.
struct Players {
    std::string introduction;
    Player moving;
    Player waiting;
};

// All that differs between the two games.
struct Game {
    Style style;
    std::string welcome;
    Prompts tokenPrompts;
    Answers numbers;
    std::size_t firstNumber;
    std::string badNumber;
    bool namesLine;     // whether a victory goes on to say where the three tokens are
    Players players[2]; // after choosing X, and after choosing O
};

const Game kComputerGame = {
    kPlain,
    "Rows and columns are numbered 0 to 2.\n",
    {"Choose your token, X or O (default X) "},
    {{"0", 0}, {"1", 1}, {"2", 2}},
    0, // firstNumber
    "Enter a number from 0 to 2, try again!\n",
    true, // namesLine
    {{"",
      {'x', {"X player enter your ROW ", "X player enter your COL "}, "x wins with 3 "},
      {'o', {}, "o wins with 3 "}},
     {"",
      {'o', {"O player enter your ROW ", "O player enter your COL "}, "o wins with 3 "},
      {'x', {}, "x wins with 3 "}}},
};

const std::string kInstructions =
    "Rows and columns are numbered 1 to 3. For example, row 1 and column 2:\n"
    "        2\n"
    "1 |   | O |   |\n"
    " ---------------\n"
    "  |   |   |   |\n"
    " ---------------\n"
    "  |   |   |   |\n"
    "\n"
    "The game begins:\n";

const Game kTwoPlayerGame = {
    kFramed,
    "",
    {"Enter Player 1 Choice (O / X(default)) > "},
    {{"1", 0}, {"2", 1}, {"3", 2}},
    1, // firstNumber
    "Enter a number from 1 to 3, try again!\n",
    false, // namesLine
    {{"Player 1 : X  <=============> Player 2: O\n" + kInstructions,
      {'X', {"Player 1: X - move\nrow => ", "column => "}, "Player 1 - X - Won"},
      {'O', {"Player 2: O - move\nrow => ", "column => "}, "Player 2 - O - Won"}},
     {"Player 1 : O  <=============> Player 2: X\n" + kInstructions,
      {'X', {"Player 2: X - move\nrow => ", "column => "}, "Player 2 - X - Won"},
      {'O', {"Player 1: O - move\nrow => ", "column => "}, "Player 1 - O - Won"}}},
};

const Answers kTokens = {{"", 0}, {"x", 0}, {"X", 0}, {"o", 1}, {"O", 1}};
const std::string kBadToken = "Enter the letter X or O, try again!\n";

const std::string kSeparators = " \t\r,;";
const std::string kBom = "\xEF\xBB\xBF"; // some Windows editors start a file with this mark

// Without a limit, input that never ends its line would fill the memory.
constexpr std::size_t kLongestLine = 4096;
const std::string kLineTooLong = "an input line is over " + std::to_string(kLongestLine) + " bytes";
const std::string kInputEnded = "the input ended before the game did";

const std::string kUsage = R"(Usage: tictactoe [--two-player] [--seed N]
Play tic-tac-toe against a computer that moves at random.
Rows and columns are 0 to 2, and you start with either token.

  --two-player  two people play instead; rows and columns are 1 to 3,
                and X starts, whoever holds it
  --seed N      make the computer's moves repeatable; N is 0 to 4294967295
  -h, --help    show this text

Example: tictactoe --seed 42
Tokens are coloured on a terminal; set NO_COLOR=1 to turn that off.
Press Ctrl-D to quit a game.
)";

} // namespace

Result checkWinner(const char (&board)[3][3]) {
    for (const Line& line : kLines) {
        const auto& [first, second, third] = line.cells;
        const char token = board[first.row][first.col];
        if (token != kOpen && token == board[second.row][second.col] &&
            token == board[third.row][third.col]) {
            return {Status::Win, token, line};
        }
    }
    for (const auto& row : board) {
        for (const char cell : row) {
            if (cell == kOpen) {
                return {Status::Unfinished, kOpen, {}};
            }
        }
    }
    return {Status::Draw, kOpen, {}};
}

void printBoard(const char (&board)[3][3], std::ostream& out, const Style& style,
                const bool colour) {
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t col = 0; col < 3; ++col) {
            const char cell = board[row][col];
            out << (col == 0 ? style.left : " | ");
            if (cell == kOpen) {
                out << style.open;
            } else if (colour) {
                out << (cell == 'x' || cell == 'X' ? kColourOfX : kColourOfO) << cell << kColourOff;
            } else {
                out << cell;
            }
        }
        out << style.right << '\n';
        out << (row < 2 ? style.rule : "") << '\n';
    }
}

std::optional<Cell> computerMove(const char (&board)[3][3], std::mt19937& rng) {
    std::vector<Cell> open;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t col = 0; col < 3; ++col) {
            if (board[row][col] == kOpen) {
                open.push_back({row, col});
            }
        }
    }
    if (open.empty()) {
        return std::nullopt;
    }
    // Modulo, because std::uniform_int_distribution differs between libraries and a seed must give
    // the same game everywhere. With 2^32 possible draws, the bias is far too small to notice.
    return open[rng() % open.size()];
}

// Each pass of the game loop leads to one board. It collects the choices that the board needs (a
// token for the opening, a row and a column from a person, none from the computer), then acts.
// That way one reader serves every prompt, and one place puts down every token.
int main(int argc, char* argv[]) {
    // Read the options.
    const Game* game = &kComputerGame;
    std::uint32_t seed = std::random_device{}();
    for (int i = 1; i < argc; ++i) {
        const std::string option = argv[i];
        if (option == "--two-player") {
            game = &kTwoPlayerGame;
        } else if (option == "--seed") {
            const std::string text = i + 1 < argc ? argv[++i] : "";
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
            if (error != std::errc{} || *end != '\0') {
                std::cerr << "tictactoe: bad or missing --seed '" << text << "'\n" << kUsage;
                return 2;
            }
        } else if (option == "-h" || option == "--help") {
            std::cout << kUsage;
            return 0;
        } else {
            std::cerr << "tictactoe: unknown argument '" << option << "'\n" << kUsage;
            return 2;
        }
    }

    // Use colour only where it will show and is wanted.
    const char* const term = std::getenv("TERM");
    const char* const noColor = std::getenv("NO_COLOR");
    const bool colour = isatty(STDOUT_FILENO) != 0 && (noColor == nullptr || *noColor == '\0') &&
                        term != nullptr && *term != '\0' && std::string(term) != "dumb";

    // Play until a token ends the game.
    char board[3][3] = {{kOpen, kOpen, kOpen}, {kOpen, kOpen, kOpen}, {kOpen, kOpen, kOpen}};
    std::mt19937 rng(seed);
    Players players{};
    std::string unread; // the rest of the current input line
    std::cout << game->welcome;
    for (bool opening = true; checkWinner(board).status == Status::Unfinished; opening = false) {
        const Prompts& prompts = opening ? game->tokenPrompts : players.moving.prompts;
        std::vector<std::size_t> choices;
        while (choices.size() < prompts.size()) {
            // Ask, and read a new line unless the last one still holds an answer.
            std::cout << prompts[choices.size()] << std::flush;
            const bool newLine = unread.find_first_not_of(kSeparators) == std::string::npos;
            char line[kLongestLine + 1];
            if (newLine && !std::cin.getline(line, sizeof line)) {
                std::cout << '\n'; // or the error would share the prompt's line
                std::cerr << "tictactoe: " << (std::cin.eof() ? kInputEnded : kLineTooLong) << '\n';
                return 1;
            }
            if (newLine) { // a line may hold '\0', so its length is gcount, less any '\n'
                unread.assign(line, line + std::cin.gcount() - (std::cin.eof() ? 0 : 1));
                unread.erase(0, unread.find(kBom) == 0 ? kBom.size() : 0);
            }

            // Take one answer, and echo it unless the terminal has just done so.
            unread.erase(0, unread.find_first_not_of(kSeparators));
            std::string answer = unread.substr(0, unread.find_first_of(kSeparators));
            unread.erase(0, answer.size());
            for (char& byte : answer) {
                byte = byte >= ' ' && byte <= '~' ? byte : '?'; // others could garble the screen
            }
            if (!newLine || isatty(STDIN_FILENO) == 0) {
                std::cout << answer << '\n';
            }

            // Accept or refuse it.
            const Answers& allowed = opening ? kTokens : game->numbers;
            if (allowed.count(answer) != 0) {
                choices.push_back(allowed.at(answer));
            } else if (game->numbers.count(answer) != 0) { // the token question was skipped
                std::cout << answer << " is a number, not a letter, so X is played.\n";
                choices.push_back(kTokens.at("x"));
                unread.insert(0, answer);
            } else {
                std::cout << (opening ? kBadToken : game->badNumber);
                unread.clear();
            }
        }

        // Hand out the tokens or place one, then show the board.
        if (opening) {
            players = game->players[choices[0]];
            std::cout << players.introduction;
        } else {
            const auto [row, col] = // only the computer is asked nothing
                choices.empty() ? *computerMove(board, rng) : Cell{choices[0], choices[1]};
            if (board[row][col] != kOpen) {
                std::cout << board[row][col] << " has selected " << row + game->firstNumber << ", "
                          << col + game->firstNumber << " already try again!\n";
                continue;
            }
            board[row][col] = players.moving.token;
            std::swap(players.moving, players.waiting);
        }
        printBoard(board, std::cout, game->style, colour);
    }

    // Announce the result. Only the player who has just moved can have won.
    const Result result = checkWinner(board);
    if (result.status == Status::Win) {
        std::cout << players.waiting.victory << (game->namesLine ? result.line.name : "") << '\n';
    } else {
        std::cout << "Oops! It's a Draw!\n";
    }
    if (!std::cout.flush()) {
        std::cerr << "tictactoe: the output could not be written\n";
        return 1;
    }
    return 0;
}
