// Tic-tac-toe in four functions. The constants come first, then three functions, then main.
#include "tictactoe.h"

#include <cctype>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <sstream>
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

// How a game looks and counts. The two also differ in their wording and in who starts: see main.
struct Game {
    Style style;
    char tokenX;
    char tokenO;
    int firstNumber; // what is typed for the first row or column
};

constexpr Game kComputerGame = {kPlain, 'x', 'o', 0};
constexpr Game kTwoPlayerGame = {kFramed, 'X', 'O', 1};

enum class Question { Token, Row, Column };

// Without a limit, input that never ends its line would fill the memory.
constexpr std::size_t kLongestLine = 4096;

constexpr std::string_view kSeparators = " \t\r,;";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF"; // some editors start a file with it

constexpr std::string_view kUsage = R"(Usage: tictactoe [--two-player] [--seed N]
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

constexpr std::string_view kTwoPlayerGuide =
    R"(Rows and columns are numbered 1 to 3. For example, row 1 and column 2:
        2
1 |   | O |   |
 ---------------
  |   |   |   |
 ---------------
  |   |   |   |

The game begins:
)";

} // namespace

Result checkWinner(const char (&board)[3][3]) {
    for (const Line& line : kLines) {
        const char first = board[line.cells[0].row][line.cells[0].col];
        const char second = board[line.cells[1].row][line.cells[1].col];
        const char third = board[line.cells[2].row][line.cells[2].col];
        if (first != kOpen && first == second && second == third) {
            return {Status::Win, first, line};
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
    // the same game everywhere. As rng has 2^32 values, the bias is far too small to notice.
    return open[rng() % open.size()];
}

// The assignment allows four functions, which leaves none for reading an answer. So each pass of
// the game loop asks just one question, and all the questions share the reader in step 3.
int main(int argc, char* argv[]) {
    // Read the options.
    bool twoPlayer = false;
    // The clock, because std::random_device throws on some systems and repeats itself on others.
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    auto seed = static_cast<std::uint32_t>(now.count());
    for (int i = 1; i < argc; ++i) {
        const std::string option = argv[i];
        if (option == "--two-player") {
            twoPlayer = true;
        } else if (option == "--seed") {
            ++i;
            const std::string text = i < argc ? argv[i] : "";
            const bool onlyDigits = text.find_first_not_of("0123456789") == std::string::npos;
            std::istringstream number(text); // reading it fails if it is empty or too large
            if (!onlyDigits || !(number >> seed)) {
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
    const bool termHasColour = term != nullptr && *term != '\0' && std::string(term) != "dumb";
    const bool colourWanted = noColor == nullptr || *noColor == '\0';
    const bool colour = isatty(STDOUT_FILENO) != 0 && termHasColour && colourWanted;

    // A terminal changes the echo (step 4) and the whole move (step 7), and gets a hint to quit.
    const bool atTerminal = isatty(STDIN_FILENO) != 0;
    const std::string_view quitHint = atTerminal ? " (Ctrl-C quits)" : "";

    // Set up the game. A player is known by their token, and the computer is player two.
    const Game& game = twoPlayer ? kTwoPlayerGame : kComputerGame;
    char board[3][3] = {{kOpen, kOpen, kOpen}, {kOpen, kOpen, kOpen}, {kOpen, kOpen, kOpen}};
    std::mt19937 rng(seed);
    char playerOne = game.tokenX;
    char playerTwo = game.tokenO;
    char turn = ' '; // nobody's, until step 5 decides who moves first
    Question question = Question::Token;
    std::deque<std::string> answers; // typed, and waiting for their questions
    int row = 0;                     // kept while the column is asked for
    bool lastAnswerRefused = false;  // by step 6, which step 7 needs to know

    if (!twoPlayer) {
        std::cout << "Rows and columns are numbered 0 to 2.\n";
    }
    while (checkWinner(board).status == Status::Unfinished) {
        // 1. The computer moves.
        const bool computersTurn = !twoPlayer && turn == playerTwo;
        if (computersTurn) {
            const Cell cell = computerMove(board, rng).value();
            board[cell.row][cell.col] = turn;
            printBoard(board, std::cout, game.style, colour);
            turn = playerOne;
            continue;
        }

        // 2. Ask the question.
        const char letter = turn == game.tokenX ? 'X' : 'O';
        if (question == Question::Token && twoPlayer) {
            std::cout << "Enter Player 1 Choice (O / X(default)) > ";
        } else if (question == Question::Token) {
            std::cout << "Choose your token, X or O (default X) ";
        } else if (question == Question::Row && twoPlayer) {
            std::cout << "Player " << (turn == playerOne ? 1 : 2) << ": " << letter
                      << " - move\nrow => ";
        } else if (question == Question::Row) {
            std::cout << letter << " player enter your ROW ";
        } else if (twoPlayer) {
            std::cout << "column => ";
        } else {
            std::cout << letter << " player enter your COL ";
        }
        if (!std::cout.flush()) {
            break; // nobody can see the game; that is reported at the end
        }

        // 3. If no answer is waiting, read a line and split it into answers.
        const bool typedAtThisPrompt = answers.empty();
        if (typedAtThisPrompt) {
            std::string line;
            char next = 0;
            while (std::cin.get(next) && next != '\n') {
                line += next;
                if (line.size() > kLongestLine) {
                    std::cout << '\n'; // or the error would share the prompt's line
                    std::cerr << "tictactoe: an input line is over " << kLongestLine << " bytes\n";
                    return 1;
                }
            }
            if (line.empty() && !std::cin) {
                std::cout << '\n';
                std::cerr << "tictactoe: the input ended before the game did\n";
                return 1;
            }

            if (line.find(kByteOrderMark) == 0) {
                line.erase(0, kByteOrderMark.size());
            }
            for (char& byte : line) {
                if (kSeparators.find(byte) != std::string::npos) {
                    byte = ' ';
                } else if (byte < '!' || byte > '~') {
                    byte = '?'; // echoed as it is, it could garble the screen
                }
            }
            std::istringstream words(line);
            std::string word;
            while (words >> word) {
                answers.push_back(word);
            }
            if (answers.empty()) {
                answers.emplace_back(""); // Enter alone is an answer too
            }
        }

        // 4. Take one answer. Of "1 2" that is the 1; the 2 waits for the next question.
        const std::string answer = answers.front();
        answers.pop_front();
        const bool alreadyShown = atTerminal && typedAtThisPrompt;
        if (!alreadyShown) {
            std::cout << answer << '\n';
        }
        // One digit becomes an index of the array. Anything else ends up off the board.
        const int index = answer.size() == 1 ? answer[0] - '0' - game.firstNumber : -1;
        const bool onBoard = index >= 0 && index <= 2;

        // 5. The token: hand out X and O, and show the empty board.
        if (question == Question::Token) {
            const bool choseX = answer == "x" || answer == "X" || answer.empty();
            const bool choseO = answer == "o" || answer == "O";
            if (choseO) {
                std::swap(playerOne, playerTwo);
            } else if (onBoard) {
                std::cout << answer << " is a number, not a letter, so X is played.\n";
                answers.push_front(answer); // it is the first row
            } else if (!choseX) {
                std::cout << "Enter the letter X or O, try again!" << quitHint << '\n';
                answers.clear();
                continue;
            }
            if (twoPlayer) {
                std::cout << "Player 1 : " << playerOne
                          << "  <=============> Player 2: " << playerTwo << '\n'
                          << kTwoPlayerGuide;
            }
            printBoard(board, std::cout, game.style, colour);
            turn = twoPlayer ? game.tokenX : playerOne; // who moves first
            question = Question::Row;
            continue;
        }

        // 6. A row or a column must be a number on the board.
        if (!onBoard) {
            std::cout << "Enter a number from " << game.firstNumber << " to "
                      << game.firstNumber + 2 << ", try again!" << quitHint << '\n';
            answers.clear(); // the rest of the line would answer the wrong questions
            lastAnswerRefused = true;
            continue;
        }

        // 7. Two numbers for a column, such as "0 2", start the move again: the 0 is a row.
        // Piped lines may break anywhere, so they start again only after a refused column.
        const std::size_t wordsOnLine = answers.size() + 1; // step 4 took the first
        const bool twoNumbers =
            typedAtThisPrompt && wordsOnLine == 2 && std::isdigit(answers.front()[0]) != 0;
        const bool mayStartAgain =
            question == Question::Column && (atTerminal || lastAnswerRefused);
        if (twoNumbers && mayStartAgain) {
            std::cout << "Two numbers are a whole move, so the row is now " << answer << ".\n";
            question = Question::Row;
        }
        lastAnswerRefused = false;

        // 8. Keep the row. With the column, refuse an occupied cell, or play it and pass the turn.
        if (question == Question::Row) {
            row = index;
            question = Question::Column;
            continue;
        }
        const int col = index;
        if (board[row][col] != kOpen) {
            std::cout << board[row][col] << " has selected " << row + game.firstNumber << ", "
                      << col + game.firstNumber << " already try again!\n";
        } else {
            board[row][col] = turn;
            printBoard(board, std::cout, game.style, colour);
            turn = turn == playerOne ? playerTwo : playerOne;
        }
        question = Question::Row;
    }

    // Announce the result. There is none if the output failed first.
    const Result result = checkWinner(board);
    if (result.status == Status::Draw) {
        std::cout << "Oops! It's a Draw!\n";
    } else if (result.status == Status::Win && twoPlayer) {
        std::cout << "Player " << (result.winner == playerOne ? 1 : 2) << " - " << result.winner
                  << " - Won\n";
    } else if (result.status == Status::Win) {
        std::cout << result.winner << " wins with 3 " << result.line.name << '\n';
    }
    if (!std::cout.flush()) {
        std::cerr << "tictactoe: the output could not be written\n";
        return 1;
    }
    return 0;
}
