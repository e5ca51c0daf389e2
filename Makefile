# Keep to GNU make 3.81, the version that macOS ships.
CXXFLAGS ?= -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow
PREFIX ?= /usr/local
COMPILE = $(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS)

.PHONY: all run sample test check dist install uninstall clean

all: tictactoe

tictactoe: tictactoe.cpp tictactoe.h
	$(COMPILE) tictactoe.cpp $(LDFLAGS) -o $@

run: tictactoe
	@./tictactoe

# With this seed the computer happens to make the moves of the assignment's sample.
sample: tictactoe
	@printf '%s\n' x 0 0 0 1 1 0 1 1 2 0 | ./tictactoe --seed 165

# The tests replace isatty, so it is make that tells Catch2 of a terminal.
COLOUR = $(if $(MAKE_TERMOUT),--use-colour yes)
# ulimit ends an endless loop; Windows has no such limit, so its refusal is silenced.
# With exec, it is make that reports "time limit exceeded". Not every shell would.
# /dev/null ends a wait for the real keyboard. One fault fails many cases, hence --abort.
test check: tictactoe build/tests
	ulimit -S -t 20 2>/dev/null; exec build/tests --abort $(COLOUR) </dev/null

HAND_IN = Makefile README.md tictactoe.h tictactoe.cpp test_tictactoe.cpp
# Without COPYFILE_DISABLE, the tar of macOS adds ._ files.
dist: $(HAND_IN)
	COPYFILE_DISABLE=1 tar -czf tictactoe.tar.gz $(HAND_IN)

# sh and zsh leave the ~ of PREFIX=~/.local as it is, so one that opens a path becomes $HOME.
BINDIR = $(subst "~/,"$$HOME/,"$(DESTDIR)""$(PREFIX)/bin")
# BSD make leaves BINDIR empty. This is then empty too, and not /tictactoe.
INSTALLED = $(if $(BINDIR),$(BINDIR)/tictactoe)

install: tictactoe
	mkdir -p $(BINDIR)
	install -m 755 tictactoe $(INSTALLED)

uninstall:
	rm -f $(INSTALLED)

clean:
	rm -f tictactoe tictactoe.exe tictactoe.tar.gz && rm -rf tictactoe.dSYM build

# The rest builds the tests. Optimising Catch2 takes far longer than it saves, hence -O0.
# NO_COUNTER quiets new versions of Clang. Without _DEFAULT_SOURCE, some C libraries hide putenv.
CATCH2_FLAGS = -O0 -isystem build -DCATCH_CONFIG_NO_COUNTER -D_DEFAULT_SOURCE

# A call of exit in the game would end the tests part-way and look like a pass, so nm looks for one.
build/tests: build/game.o build/runner.o build/cases.o
	@if nm -u $< | grep -iwE '_*(quick_)?exit'; then \
		echo "The game calls exit: return from main instead."; exit 1; fi >&2
	$(COMPILE) $^ $(LDFLAGS) -o $@

# Catch2's runner is slow to compile, so it has an object file that no edit touches.
build/runner.o: build/catch.hpp
	echo '#include <catch.hpp>' | $(COMPILE) $(CATCH2_FLAGS) -DCATCH_CONFIG_MAIN -x c++ -c - -o $@

build/cases.o: test_tictactoe.cpp tictactoe.h build/catch.hpp
	$(COMPILE) $(CATCH2_FLAGS) -c $< -o $@

# The runner has a main already, so this copy of the game's gets another name.
# Only a function named main may leave out its last return: gameMain would crash.
build/game.o: tictactoe.cpp tictactoe.h
	@mkdir -p build
	$(COMPILE) -Dmain=gameMain -Werror=return-type -c $< -o $@

CATCH2_URL ?= https://raw.githubusercontent.com/catchorg/Catch2/v2.13.10/single_include/catch2/catch.hpp
CATCH2_SHA256 = 3725c0f0a75f376a5005dde31ead0feb8f7da7507644c201b814443de8355170
DOWNLOAD = build/fetch/catch.hpp
LOG = build/fetch/log

# With package lists of its own, apt-get needs no root and does not mind stale lists.
# It has a time limit, as curl and wget do, for a network that never answers.
APT = apt-get -qq -o Dir::State::Lists="$$PWD/lists" -o Dir::Cache="$$PWD/cache" \
	-o Acquire::http::Timeout=5 -o Acquire::Retries=0
FROM_PACKAGE = cd build/fetch && $(APT) update && $(APT) download catch2 && \
	dpkg-deb -x catch2*.deb . && cp usr/include/catch2/catch.hpp .
FROM_URL = curl -fsSL --max-time 15 -o $(DOWNLOAD) "$(CATCH2_URL)" || \
	wget -nv --timeout=10 --tries=1 -O $(DOWNLOAD) "$(CATCH2_URL)"
# macOS has shasum in place of sha256sum.
SUM_IS_RIGHT = (sha256sum $(DOWNLOAD) || shasum -a 256 $(DOWNLOAD)) 2>/dev/null | \
	grep -q $(CATCH2_SHA256)

build/catch.hpp:
	@echo "Fetching Catch2 v2.13.10"
	@rm -rf build/fetch && mkdir -p build/fetch/lists/partial build/fetch/cache
# 1. Try Debian's package. "|| true" lets make go on after a failure.
	@($(FROM_PACKAGE)) >$(LOG) 2>&1 || true
# 2. If that did not give the right header, try the URL.
	@if ! $(SUM_IS_RIGHT); then ($(FROM_URL)) >>$(LOG) 2>&1 || true; fi
# 3. Check the sum. If it is wrong, show what happened, give advice and stop.
	@if ! $(SUM_IS_RIGHT); then \
		cat $(LOG); \
		echo "No download gave a catch.hpp with sha256 $(CATCH2_SHA256)."; \
		echo "Get Catch2 v2.13.10's single header by hand and save it as $@."; \
		exit 1; \
	fi >&2
# 4. Keep the header.
	@mv $(DOWNLOAD) $@ && rm -rf build/fetch
