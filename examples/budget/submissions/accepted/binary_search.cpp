// For each start, finds the last affordable end among the running totals. O(n log n).
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count;
    long long budget;
    std::cin >> count >> budget;
    std::vector<long long> totals(count + 1);
    for (int shop = 0; shop < count; shop++) {
        int price;
        std::cin >> price;
        totals[shop + 1] = totals[shop] + price;
    }
    long long stretches = 0;
    for (auto start = totals.begin(); start != totals.end(); ++start) {
        stretches += std::upper_bound(start, totals.end(), *start + budget) - start - 1;
    }
    std::cout << stretches << "\n";
}
