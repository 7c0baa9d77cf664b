// The assignment as a good student solves it, with buffered output.
#include <iostream>
#include <string>
#include <vector>

static std::vector<std::string> pegs[3];
static long step;

static void show() {
    for (int peg = 0; peg < 3; peg++) {
        std::cout << peg << ':';
        for (const std::string &disk : pegs[peg]) {
            std::cout << disk;
        }
        std::cout << '\n';
    }
}

static void move(int from, int to) {
    pegs[to].push_back(pegs[from].back());
    pegs[from].pop_back();
    std::cout << "Step " << ++step << ": Move disk " << pegs[to].back() << " from peg " << from << " to peg "
              << to << ".\n";
    show();
}

static void move_stack_of_pairs(int n, int a, int b, int c) {
    if (n < 2) {
        move(a, c);
        move(a, b);
        move(c, b);
        return;
    }
    move_stack_of_pairs(n - 1, a, b, c);
    move(a, c);
    move(a, c);
    move_stack_of_pairs(n - 1, b, a, c);
    move(c, b);
    move(c, b);
    move_stack_of_pairs(n - 1, a, b, c);
}

static void solve_huger(int n, int a, int b, int c) {
    if (n < 2) {
        move(a, c);
        move(a, b);
        return;
    }
    move_stack_of_pairs(n - 1, a, b, c);
    move(a, c);
    move(a, c);
    move_stack_of_pairs(n - 1, b, a, c);
    move(c, b);
    solve_huger(n - 1, a, b, c);
}

int main() {
    std::ios::sync_with_stdio(false);
    int n = 0;
    while (std::cin >> n) {
        step = 0;
        for (auto &peg : pegs) {
            peg.clear();
        }
        for (int pair = 0; pair < n; pair++) {
            pegs[0].emplace_back(1, static_cast<char>('A' + pair));
            pegs[0].push_back(std::to_string(pair + 1));
        }
        std::cout << "Starting at\n";
        show();
        solve_huger(n, 0, 1, 2);
        std::cout << "Done!\n";
    }
}
