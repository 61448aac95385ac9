/* The fairness baseline: depth-first search of every position that passes crossing off.
 *
 * Reads one position per line: stacks separated by '|', as two-letter cards from the buried end.
 * With any argument, a King may not take the Queen of his own suit.
 * Writes one line for each: 1 if it is fair, else 0, then the search time in nanoseconds. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define MAX_STACKS 12
#define TABLE_BITS 21

enum result { FAILS, FAIR, UNFAIR };

/* An entry is valid if its `line` is the current input line. A key has four bits per height. */
static struct entry { uint64_t key; uint32_t line, result; } table[1 << TABLE_BITS];
static uint32_t line_number;
static uint64_t partner_masks[52];
static int cards[MAX_STACKS][10], heights[MAX_STACKS], stack_count;

/* Cross off from the exposed ends if `step` is -1, and from the buried ends if it is 1. */
static int can_cross_off(int step) {
    uint64_t reachable = 0, own[MAX_STACKS] = {0}, crossed_off[MAX_STACKS] = {0};
    int next[MAX_STACKS], remaining_count = 0, previous_count;
    for (int s = 0; s < stack_count; s++) {
        next[s] = step < 0 ? heights[s] - 1 : 0;
        remaining_count += heights[s];
        for (int i = 0; i < heights[s]; i++) own[s] |= 1ull << cards[s][i];
        if (heights[s]) reachable |= 1ull << cards[s][next[s]];
    }
    do {
        previous_count = remaining_count;
        for (int s = 0; s < stack_count; s++)
            for (; crossed_off[s] != own[s]; next[s] += step, remaining_count--) {
                int card = cards[s][next[s]];
                int earlier_count = __builtin_popcountll(crossed_off[s] >> (card & ~3) & 15);
                uint64_t partners = partner_masks[card] | (earlier_count ? partner_masks[card ^ 1] : 0);
                reachable |= 1ull << card;
                if (__builtin_popcountll(partners & reachable & ~own[s]) <= earlier_count) break;
                crossed_off[s] |= 1ull << card;
            }
    } while (remaining_count && remaining_count != previous_count);
    return !remaining_count;
}

static enum result evaluate_position(uint64_t key) {
    if (key == 0) return FAIR;
    struct entry *entry = &table[key * 0xD6E8FEB86659FD93u >> (64 - TABLE_BITS)];
    if (entry->line == line_number && entry->key == key) return entry->result;
    enum result result = can_cross_off(-1) && can_cross_off(1) ? UNFAIR : FAILS;
    for (int a = 0; result != FAILS && a < stack_count; a++)
        for (int b = a + 1; heights[a] && b < stack_count; b++) {
            if (!heights[b]) continue;
            if (!(partner_masks[cards[a][heights[a] - 1]] >> cards[b][heights[b] - 1] & 1)) continue;
            heights[a]--, heights[b]--;
            enum result child = evaluate_position(key - (1ull << 4 * a) - (1ull << 4 * b));
            heights[a]++, heights[b]++;
            if (child == UNFAIR) return UNFAIR;
            if (child == FAIR) result = FAIR;
        }
    *entry = (struct entry){key, line_number, result};
    return result;
}

static int64_t get_nanoseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1000000000ll + now.tv_nsec;
}

int main(int argc, char **argv) {
    (void)argv;
    static const char ranks[] = "A23456789TJQK", suits[] = "CDHS";
    for (int a = 0; a < 52; a++)
        for (int b = 0; b < 52; b++) {
            int sum = a / 4 + b / 4 + 2, own_queen = argc > 1 && a % 4 == b % 4;
            int are_jacks = a / 4 == 10 && b / 4 == 10 && a != b;
            if (sum == 11 || are_jacks || (sum == 25 && !own_queen)) partner_masks[a] |= 1ull << b;
        }
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        uint64_t key = 0;
        line_number++;
        stack_count = 0;
        for (char *text = strtok(line, "|\n"); text; text = strtok(NULL, "|\n"), stack_count++) {
            int height = 0;
            for (; *text; text += 2)
                cards[stack_count][height++] =
                    4 * (strchr(ranks, text[0]) - ranks) + (strchr(suits, text[1]) - suits);
            heights[stack_count] = height;
            key |= (uint64_t)height << 4 * stack_count;
        }
        int64_t start = get_nanoseconds();
        int fair = evaluate_position(key) == FAIR;
        printf("%d %lld\n", fair, (long long)(get_nanoseconds() - start));
    }
}
