"""Groups the numbers up to n by the first digit in which they fall below n + 1. O(log n)."""

end = str(int(input()) + 1)
total = prefix_sum = 0
for place, digit in enumerate(map(int, end)):
    free_places = len(end) - place - 1
    count = 10**free_places
    for lower in range(digit):
        total += (prefix_sum + lower) * count + 45 * free_places * count // 10
    prefix_sum += digit
print(total)
