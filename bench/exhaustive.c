/* The baseline: depth-first search of every move, pruned by nothing but a set of lost positions.
 *
 * Reads one position a line: stacks separated by '|', each as two-letter cards from the buried end.
 * With any argument, a King may not take the Queen of his own suit.
 * Writes a line for each: 1 if it is winnable, else 0, then the nanoseconds that it took. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define STACKS 12
#define TABLE_BITS 21 /* Deals reach a few hundred thousand positions at most. */

/* A position is four bits for the height of each stack. The 16 bits above say which line of the
 * input it belongs to, so that the table seldom needs clearing. */
static uint64_t lost_table[1 << TABLE_BITS], line_tag;
static unsigned char cards[STACKS][11], is_pair[53][53];
static int stack_count;

static int is_winnable(uint64_t heights) {
    if (heights == 0) return 1;
    uint64_t entry = heights | line_tag, slot = entry * 0xD6E8FEB86659FD93u >> (64 - TABLE_BITS);
    while (lost_table[slot] >> 48 == line_tag >> 48) {
        if (lost_table[slot] == entry) return 0;
        slot = (slot + 1) & ((1 << TABLE_BITS) - 1);
    }
    lost_table[slot] = entry;

    unsigned char top[STACKS];
    for (int s = 0; s < stack_count; s++) top[s] = cards[s][heights >> 4 * s & 15];
    for (int a = 0; a < stack_count; a++)
        for (int b = a + 1; top[a] && b < stack_count; b++)
            if (is_pair[top[a]][top[b]] && is_winnable(heights - (1ull << 4 * a) - (1ull << 4 * b)))
                return 1;
    return 0;
}

static int64_t get_nanoseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1000000000ll + now.tv_nsec;
}

int main(int argc, char **argv) {
    (void)argv;
    static const char ranks[] = "A23456789TJQK", suits[] = "CDHS";
    /* Cards count from 1, and 0 is an empty stack. */
    for (int a = 0; a < 52; a++)
        for (int b = 0; b < 52; b++) {
            int first_rank = a / 4 + 1, second_rank = b / 4 + 1, is_same_suit_couple = argc > 1 && a % 4 == b % 4;
            is_pair[a + 1][b + 1] = first_rank + second_rank == 11 || (first_rank == 11 && second_rank == 11) ||
                                    (first_rank + second_rank == 25 && !is_same_suit_couple);
        }
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        if (line_tag == 0 || line_tag >> 48 == 0xFFFF) {
            memset(lost_table, 0, sizeof lost_table);
            line_tag = 0;
        }
        line_tag += 1ull << 48;
        uint64_t heights = 0;
        stack_count = 0;
        for (char *stack = strtok(line, "|\n"); stack; stack = strtok(NULL, "|\n"), stack_count++) {
            uint64_t height = 0;
            for (; *stack; stack += 2)
                cards[stack_count][++height] =
                    1 + 4 * (strchr(ranks, stack[0]) - ranks) + (strchr(suits, stack[1]) - suits);
            heights |= height << 4 * stack_count;
        }
        int64_t start = get_nanoseconds();
        int winnable = is_winnable(heights);
        printf("%d %lld\n", winnable, (long long)(get_nanoseconds() - start));
    }
}
