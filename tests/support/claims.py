"""An oracle that parses the coach's sentences and verifies each claim against the position.

It shares no logic with the coach. An unmatched sentence fails, so each new sentence needs a check.
"""

import re
from copy import copy
from itertools import product

from support.helpers import get_stacks, is_pair, list_exposed_pairs
from support.positions import remove_pair

from gaygordons import STANDARD, solve
from gaygordons.core.cards import format_with_symbols
from gaygordons.solver.explain.checks import build_check_page

RANKS = dict(
    zip(["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"], "A23456789TJQK", strict=True)
)
COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANK = f"(?:{'|'.join(RANKS)})"
_CARD = f"the {_RANK} of (?:clubs|diamonds|hearts|spades)"
PLACEHOLDERS = {
    "CARDS": f"({_CARD}(?:(?:, | and | or ){_CARD})*)",
    "GROUP": f"(the \\w+ {_RANK}s in (?:pile \\d+|the reserve)|{_CARD}(?:(?:, | and ){_CARD})*)",
    "PAIR": f"({_CARD} with {_CARD})",
    "CARD": f"({_CARD})",
    "LOCATIONS": "((?:piles? \\d+(?:(?:, | and | or )\\d+)*)?(?: and | or )?(?:the reserve)?)",
    "LOCATION": "(pile \\d+|the reserve)",
    "RANK": f"({_RANK})",
    "COUNT": f"({'|'.join(COUNTS)})",
    "NUMBER": "(\\d+)",
}
CHECKS = []


def register_patterns(*patterns):
    """Register a check for clauses that match any of `patterns`, after expanding PLACEHOLDERS."""

    def register_check(check):
        for pattern in patterns:
            regex = re.sub("|".join(PLACEHOLDERS), lambda part: PLACEHOLDERS[part[0]], pattern)
            CHECKS.append((pattern, re.compile(regex, re.IGNORECASE), check))
        return check

    return register_check


def parse_cards(text):
    return [RANKS[rank] + suit.upper() for rank, suit in re.findall(f"({_RANK}) of ([cdhs])", text)]


def assert_cards_are_preserved(text):
    """Fail if `text` names a card in a literal part, as it does after an f-string."""
    assert not parse_cards(format_with_symbols(text)), text


class ClaimChecker:
    """Verifies one explanation, assuming only the facts that its earlier sentences stated."""

    def __init__(self, used_patterns):
        self.used_patterns, self.position, self.habit_metric = used_patterns, None, None

    def check_page(self, page):
        """Verify `page`. `spoken` replaces the diagram, so it must be valid without `text`."""
        self.diagram, self.waiting_cards, self.from_top = None, (), True
        self.set_position(page.position)
        if page.spoken:
            spoken_checker = self.copy()
            spoken_checker.check_text(page.spoken, page.position)
            if spoken_checker.diagram:
                assert spoken_checker.listed_cards == set(spoken_checker.fronts)
            assert spoken_checker.stated_rivals >= spoken_checker.used_rivals
        self.check_text(page.text, page.position)
        assert self.diagram or not page.crossed_off
        assert bool(self.diagram or self.waiting_cards) == bool(page.spoken)
        if self.diagram:
            self.check_diagram(page, *self.diagram)
        self.check_marks(page)
        for card in page.position.cards:
            self.copy().check_card(page, card)

    def copy(self):
        """Return a checker whose later deductions do not affect this one."""
        checker = copy(self)
        checker.excluded_pairs, checker.stated_rivals = set(self.excluded_pairs), set()
        checker.remaining_cases, checker.used_rivals = copy(self.remaining_cases), set()
        return checker

    def check_marks(self, page):
        """Verify that each mark is on the table, and that each card in the text is marked."""
        marked_cards = set(page.highlighted + page.marked)
        assert marked_cards | set(page.crossed_off) <= set(page.position.cards)
        assert not set(page.highlighted) & set(page.crossed_off)
        assert {card for arrow in page.arrows for card in arrow} <= set(page.highlighted)
        assert all(is_pair(*arrow, STANDARD) for arrow in page.arrows)
        if page.argument:
            assert set(parse_cards(page.text)) <= marked_cards
        if self.waiting_cards:
            assert set(page.arrows) == self.wait_arrows
        if page.mark == "losing":
            assert set(page.marked) == set(self.losing_pair)
        if page.mark == "hint":
            assert solve(page.position.play(*page.marked)).winnable

    def check_card(self, page, card):
        """Verify the check of `card`: its arrows go to exactly the partners that its text gives."""
        check = build_check_page(page, card)
        if check == page:
            assert not page.argument
            assert card in page.highlighted + page.marked
            return
        assert check._replace(text=page.text, spoken=page.spoken, arrows=page.arrows) == page
        assert_cards_are_preserved(check.text)
        self.page, self.card, self.named_partners, self.listed_cards = page, card, None, set()
        if page.argument and not self.diagram:
            self.set_mutual_wait_fronts()
        self.check_text(check.text, page.position)
        assert set(check.arrows) == {(card, partner) for partner in self.named_partners}
        assert self.stated_rivals >= self.used_rivals

    def set_mutual_wait_fronts(self):
        """Treat the two cards of a mutual wait, if the page has one, as a tangle's front cards."""
        order = -1 if self.from_top else 1
        self.fronts = {card: self.get_stack(card)[::order] for card in self.waiting_cards}
        self.blocked_cards = {*self.fronts, *self.get_cards_behind(self.fronts, self.from_top)}

    def check_diagram(self, page, stacks, options):
        stacks, crossed = [list(stack) for stack in stacks], set()
        for card in page.crossed_off:
            assert any(stack[0] == card for stack in stacks if stack), f"{card} is still covered"
            assert options[card] & (crossed | {stack[0] for stack in stacks if stack})
            next(stack for stack in stacks if card in stack).pop(0)
            crossed.add(card)
        assert set(page.highlighted) == set(self.position.cards) - crossed == self.blocked_cards
        assert page.arrows
        assert all(
            card in self.fronts and other in self.blocked_cards for card, other in page.arrows
        )
        assert all(partner in options[card] for card, partner in page.arrows)

    def set_position(self, position):
        if position != self.position:
            self.position, self.stacks = position, get_stacks(position)
            self.rank_partners = {
                card: [
                    other
                    for other in position.cards
                    if other not in stack and is_pair(card, other, STANDARD)
                ]
                for stack in self.stacks
                for card in stack
            }
            # The pairs that earlier sentences excluded, and the facts stated of waiting cards.
            self.excluded_pairs, self.waits = set(), []
            # Until a sentence states otherwise, the suit rule is ignored.
            self.has_suit_rule = False
            # The cards said to need a partner each, and those of which that was assumed.
            self.stated_rivals, self.used_rivals = set(), set()
            # The remaining partners of a case split, and whether a deadlock has been shown.
            self.remaining_cases, self.is_blocked = None, False

    def check_text(self, text, position):
        self.set_position(position)
        for sentence in re.split(r"(?<=\.) ", text):
            self.check_clause(sentence.removesuffix("."))

    def check_clause(self, clause):
        for pattern, regex, check in CHECKS:
            if match := regex.fullmatch(clause):
                self.used_patterns.add(pattern)
                assert check(self, *match.groups()), f"{clause!r} is false for\n{self.position}"
                return True
        raise AssertionError(f"no pattern matches {clause!r}")

    def get_stack(self, card):
        return next(stack for stack in self.stacks if card in stack)

    def get_pile(self, location):
        location = location.lower()
        return (
            self.position.reserve
            if "reserve" in location
            else self.position.piles[int(location[5:]) - 1]
        )

    def get_rank_cards(self, rank):
        return {card for card in self.position.cards if card[0] == RANKS[rank]}

    def parse_group(self, text):
        if not (match := re.fullmatch(r"the (\w+) (\w+)s in (.*)", text, re.IGNORECASE)):
            return parse_cards(text)
        count, rank, location = match.groups()
        cards = [card for card in self.get_pile(location) if card in self.get_rank_cards(rank)]
        assert len(cards) == COUNTS.index(count), text
        return cards

    def get_candidates(self, *cards):
        """Return the remaining candidate partners of `cards`."""
        return {
            other
            for card in cards
            for other in self.rank_partners[card]
            if (not self.has_suit_rule or is_pair(card, other, self.position.rules))
            and frozenset((card, other)) not in self.excluded_pairs
        }

    def apply_claim(self, cards, partners):
        rivals = self.get_candidates(*partners) - set(cards)
        self.excluded_pairs |= set(map(frozenset, product(rivals, partners)))
        return len(cards) == len(partners) and self.get_candidates(*cards) == set(partners)

    def get_cards_behind(self, blockers, from_top):
        stacks = [(self.get_stack(card)[:: 1 if from_top else -1], card) for card in blockers]
        return {other for stack, card in stacks for other in stack[: stack.index(card)]}

    def is_winning_pair(self, pair):
        return solve(self.position.play(*parse_cards(pair))).winnable

    def get_kind_cards(self, card):
        ranks = {card[0], *(rank for rank in RANKS.values() if is_pair(card, rank + "S", STANDARD))}
        return {other for other in self.position.cards if other[0] in ranks}


# One-pile deadlocks.


@register_patterns("the last RANK and the last RANK are both in LOCATION")
def check_last_pair_in_one_pile(checker, first, other, location):
    cards = checker.get_rank_cards(first) | checker.get_rank_cards(other)
    return (
        len(cards) == 2 and is_pair(*cards, STANDARD) and cards <= set(checker.get_pile(location))
    )


@register_patterns("the last two Jacks are both in LOCATION")
def check_last_jacks_in_one_pile(checker, location):
    return len(checker.get_rank_cards("Jack")) == 2 and checker.get_rank_cards("Jack") <= set(
        checker.get_pile(location)
    )


@register_patterns("LOCATION holds COUNT RANKs?, with (?:only )?COUNT RANKs? elsewhere")
def check_crowded_pile(checker, location, count, rank, other_count, other_rank):
    in_pile, elsewhere = (
        checker.get_rank_cards(rank) & set(checker.get_pile(location)),
        checker.get_rank_cards(other_rank) - set(checker.get_pile(location)),
    )
    return COUNTS.index(count) == len(in_pile) > len(elsewhere) == COUNTS.index(other_count)


@register_patterns("the only RANK (?:left|outside LOCATION) is of the same suit as CARD")
def check_same_suit_partner(checker, rank, location, card):
    [card], cards = (
        parse_cards(card),
        checker.get_rank_cards(rank) - set(checker.get_pile(location) if location else ()),
    )
    return cards == {RANKS[rank] + card[1]} and (not location or card in checker.get_pile(location))


@register_patterns(
    "(.*), and cards in one pile never pair", "cards in one pile never pair, so (.*)"
)
def check_same_pile_rule(checker, clause):
    return checker.check_clause(clause)


@register_patterns("(?:(.*), and )?a King may not take his own Queen(?:, so (.*))?")
def check_suit_rule(checker, before, after):
    checker.has_suit_rule = True
    clauses = filter(None, [before, after])
    return checker.position.rules.couples == "different-suits" and all(
        map(checker.check_clause, clauses)
    )


@register_patterns("CARD can never go")
def check_stranded_card(checker, card):
    checker.is_blocked = True
    return parse_cards(card)[0] in checker.position.cards and not checker.get_candidates(
        *parse_cards(card)
    )


@register_patterns("at least one RANK in LOCATION can never go")
def check_stranded_rank(checker, rank, location):
    cards = checker.get_rank_cards(rank) & set(checker.get_pile(location))
    checker.is_blocked = True
    return len(checker.get_candidates(*cards)) < len(cards)


# Two-pile deadlocks.


@register_patterns(
    "(the only|every) (?:other (Jack)|RANK left|RANK outside LOCATION|"
    "RANK that CARD may still take) lies (under|on top of) CARD"
)
def check_blocked_partners(
    checker,
    only,
    jack,
    remaining_rank,
    outside_rank,
    location,
    candidate_rank,
    subject,
    side,
    blockers,
):
    if subject:
        cards = checker.get_candidates(*parse_cards(subject))
        assert cards <= checker.get_rank_cards(candidate_rank)
    else:
        cards = checker.get_rank_cards(jack or remaining_rank or outside_rank) - set(
            checker.get_pile(location) if location else ()
        )
    checker.blocked_partners = cards & checker.get_cards_behind(
        parse_cards(blockers), side == "under"
    )
    checker.needed_count, checker.blockers, checker.from_top = (
        1,
        parse_cards(blockers),
        side == "under",
    )
    checker.free_partners = set()
    _record_wait(checker)
    # "Other" leaves out the Jack that the sentence goes on to name.
    return len(cards - checker.blocked_partners) == bool(jack) and (
        len(checker.blocked_partners) == 1
    ) == (only.lower() != "every")


@register_patterns("GROUP need COUNT RANKs but may have only COUNT (until|after) CARD goes")
def check_blocked_group(checker, group, count, rank, free_count, when, blockers):
    cards, checker.blockers, checker.from_top = (
        checker.parse_group(group),
        parse_cards(blockers),
        when == "until",
    )
    checker.blocked_partners = checker.get_candidates(*cards) & checker.get_cards_behind(
        checker.blockers, checker.from_top
    )
    checker.free_partners, checker.needed_count = (
        checker.get_candidates(*cards) - checker.blocked_partners,
        len(cards),
    )
    _record_wait(checker)
    counts = (
        len(checker.free_partners) == COUNTS.index(free_count) < COUNTS.index(count) == len(cards)
    )
    return counts and checker.blocked_partners <= checker.get_rank_cards(rank)


def _record_wait(checker):
    partners = checker.blocked_partners | checker.free_partners
    wait = checker.blockers, partners, checker.needed_count, checker.from_top
    checker.waits = [*checker.waits[-1:], wait]


@register_patterns("so neither CARD nor CARD can go (first|last)")
def check_mutual_wait(checker, first, second, order):
    cards = parse_cards(first) + parse_cards(second)
    for card, other, wait in zip(cards, cards[::-1], checker.waits, strict=True):
        blockers, partners, needed_count, from_top = wait
        stack = checker.get_stack(card)[:: -1 if from_top else 1]
        assert blockers == [other]
        assert from_top == (order == "first")
        assert checker.get_candidates(card) <= partners
        assert len(_list_competing_cards(stack, stack.index(card))) >= needed_count
    checker.waits, checker.is_blocked = [], True
    return True


@register_patterns("CARD needs (an?|another) RANK that lies (under|on) CARD")
def check_short_wait(checker, card, article, rank, side, blocker):
    """The page omits the suit rule and the rivals, which the check of `card` must then state."""
    [card], checker.blockers = parse_cards(card), parse_cards(blocker)
    checker.from_top, checker.has_suit_rule = side == "under", True
    stack = checker.get_stack(card)[:: -1 if checker.from_top else 1]
    cards = _list_competing_cards(stack, stack.index(card)) if article == "another" else [card]
    partners = checker.get_candidates(*cards)
    blocked = partners & checker.get_cards_behind(checker.blockers, checker.from_top)
    checker.waits = [*checker.waits[-1:], (card, checker.blockers, blocked)]
    return (
        blocked
        and partners <= checker.get_rank_cards(rank)
        and len(partners - blocked) < len(cards)
        and bool(partners - blocked) == (article == "another")
    )


@register_patterns("so neither can go (first|last)")
def check_short_mutual_wait(checker, order):
    (first, first_blockers, _), (second, second_blockers, _) = checker.waits
    checker.waiting_cards, checker.is_blocked = (first, second), True
    checker.wait_arrows = {(card, other) for card, _, blocked in checker.waits for other in blocked}
    is_mutual = first_blockers == [second] and second_blockers == [first]
    return is_mutual and checker.from_top == (order == "first")


@register_patterns("CARDS (wait for each other|must each go before the other): (.*)")
def check_two_pile_summary(checker, cards, predicate, facts):
    *rule, first, other = facts.split(", and ")
    assert all(map(checker.check_clause, rule))
    for card, clause, blocker in zip(
        parse_cards(cards), [first, other], parse_cards(cards)[::-1], strict=True
    ):
        checker.check_clause(clause)
        assert checker.blockers == [blocker]
        assert checker.get_candidates(card) <= checker.blocked_partners | checker.free_partners
    return checker.from_top == predicate.startswith("wait")


# Tangles.


@register_patterns("GROUP need a partner each")
def check_rival_group(checker, group):
    cards = checker.parse_group(group)
    checker.stated_rivals |= set(cards)
    return (
        len({card[0] for card in cards})
        == len(set(map(checker.get_stack, cards)))
        == 1
        < len(cards)
    )


def _list_competing_cards(stack, index):
    """Return the cards that each need a partner before `stack[index]` can be removed."""
    return [card for card in stack[: index + 1] if card[0] == stack[index][0]]


@register_patterns(
    "cross off the cards (that might ever go|from the buried ends), and NUMBER are left"
)
def check_cross_off_count(checker, end, count):
    """Crossing off is as the lessons define it, under every rule of the game."""
    checker.from_top, checker.has_suit_rule = end == "that might ever go", True
    stacks = [stack[::-1] if checker.from_top else stack for stack in checker.stacks if stack]
    depths = dict.fromkeys(stacks, 0)

    def can_cross_off(stack):
        index, reached = (
            depths[stack],
            {card for stack in stacks for card in stack[: depths[stack] + 1]},
        )
        groups = [[stack[index]], _list_competing_cards(stack, index)]
        return all(len(checker.get_candidates(*cards) & reached) >= len(cards) for cards in groups)

    while ready := [
        stack for stack in stacks if depths[stack] < len(stack) and can_cross_off(stack)
    ]:
        depths[ready[0]] += 1
    checker.blocked_cards = {card for stack in stacks for card in stack[depths[stack] :]}
    checker.fronts = {stack[depths[stack]]: stack for stack in stacks if depths[stack] < len(stack)}
    checker.listed_cards, checker.diagram = (
        set(),
        (stacks, {card: checker.get_candidates(card) for card in checker.position.cards}),
    )
    return len(checker.blocked_cards) == int(count) > 0


@register_patterns("these are the (front|deepest) ones")
def check_front_cards_label(checker, end):
    return checker.from_top == (end == "front")


@register_patterns("CARD in LOCATION needs (an?|another) RANK from LOCATIONS")
def check_tangle_need(checker, card, location, article, rank, locations):
    [card] = parse_cards(card)
    checker.listed_cards.add(card)
    stack, covered = checker.fronts[card], checker.blocked_cards - set(checker.fronts)
    cards = _list_competing_cards(stack, stack.index(card)) if article == "another" else [card]
    partners = checker.get_candidates(*cards)
    checker.used_rivals |= set(cards) if article == "another" else set()
    checker.named_partners = partners & covered
    partner_locations = [f"pile {number}" for number in re.findall(r"\d+", locations)]
    partner_locations += ["the reserve"] * ("reserve" in locations)
    return (
        card in checker.get_pile(location)
        and partners <= checker.get_rank_cards(rank)
        and len(partners - covered) < len(cards)
        and partners & covered
        <= {
            other
            for partner_location in partner_locations
            for other in checker.get_pile(partner_location)
        }
        and all(
            partners & covered & set(checker.get_pile(partner_location))
            for partner_location in partner_locations
        )
    )


@register_patterns(
    "each (front|deepest) one needs a partner that lies (under|on) another,"
    " so none can go (first|last)"
)
def check_tangle_conclusion(checker, *terms):
    checker.is_blocked = True
    covered = checker.blocked_cards - set(checker.fronts)
    groups = [
        _list_competing_cards(stack, stack.index(card)) for card, stack in checker.fronts.items()
    ]
    expected = ("front", "under", "first") if checker.from_top else ("deepest", "on", "last")
    return terms == expected and all(checker.get_candidates(*cards) & covered for cards in groups)


# The check of one card.


def _is_checked_card(checker, card, partners=()):
    checker.named_partners = set(partners)
    return parse_cards(card) == [checker.card]


def _get_reachable_cards(checker):
    """Return the cards that were exposed or crossed off when the checked card was crossed off."""
    earlier_cards = checker.page.crossed_off[: checker.page.crossed_off.index(checker.card)]
    queues = [[card for card in stack if card not in earlier_cards] for stack in checker.diagram[0]]
    return {*earlier_cards, *(queue[0] for queue in queues if queue)}


@register_patterns("CARD plays no part in this step")
def check_unused_card(checker, card):
    page = checker.page
    is_marked = checker.card in page.highlighted + page.marked + page.crossed_off
    return _is_checked_card(checker, card) and not is_marked


@register_patterns("CARD is crossed off, as it might pair with CARDS")
def check_crossed_off_card(checker, card, partners):
    expected = checker.get_candidates(checker.card) & _get_reachable_cards(checker)
    return _is_checked_card(checker, card, expected) and set(parse_cards(partners)) == expected


@register_patterns("GROUP need a partner each, and can reach COUNT")
def check_supplied_group(checker, group, count):
    cards = checker.parse_group(group)
    partners = checker.get_candidates(*cards) & _get_reachable_cards(checker)
    is_enough = len(cards) <= len(partners) == COUNTS.index(count)
    return check_rival_group(checker, group) and checker.card in cards and is_enough


@register_patterns("GROUP need a partner each, and can reach only CARDS")
def check_undersupplied_group(checker, group, partners):
    cards, covered = checker.parse_group(group), checker.blocked_cards - set(checker.fronts)
    expected = checker.get_candidates(*cards) - covered
    return check_rival_group(checker, group) and set(parse_cards(partners)) == expected


@register_patterns("but (it lies|they lie) (under|on top of) CARDS")
def check_partner_blockers(checker, subject, side, blockers):
    blockers, partners = parse_cards(blockers), checker.named_partners
    return (
        checker.card in checker.listed_cards
        and set(blockers) <= set(checker.fronts)
        and checker.from_top == (side == "under")
        and (len(partners) == 1) == (subject == "it lies")
        and partners <= checker.get_cards_behind(blockers, checker.from_top)
        and all(partners & checker.get_cards_behind([card], checker.from_top) for card in blockers)
    )


@register_patterns("CARD (must wait, as it lies under|cannot go last, as it lies on top of) CARD")
def check_card_behind_front(checker, card, predicate, blocker):
    return (
        _is_checked_card(checker, card)
        and checker.from_top == predicate.startswith("must")
        and parse_cards(blocker)[0] in checker.fronts
        and checker.card in checker.get_cards_behind(parse_cards(blocker), checker.from_top)
    )


@register_patterns("CARD can pair only with CARDS")
def check_remaining_partners(checker, card, partners):
    expected = checker.get_candidates(checker.card)
    return _is_checked_card(checker, card, expected) and set(parse_cards(partners)) == expected


@register_patterns("CARD has no partner outside LOCATION")
def check_no_remaining_partner(checker, card, location):
    is_in_pile = checker.card in checker.get_pile(location)
    return (
        _is_checked_card(checker, card) and is_in_pile and not checker.get_candidates(checker.card)
    )


@register_patterns("an earlier step ruled out CARDS")
def check_excluded_partners(checker, partners):
    pairs = {frozenset((checker.card, partner)) for partner in parse_cards(partners)}
    return pairs <= checker.excluded_pairs


@register_patterns("if CARD took CARDS, GROUP would be a partner short")
def check_claim_rival(checker, card, partners, group):
    cards = checker.parse_group(group)
    available = checker.get_candidates(*cards)
    return (
        _is_checked_card(checker, card)
        and checker.card not in cards
        and len(available) == len(cards)
        and set(parse_cards(partners)) <= available & set(checker.rank_partners[checker.card])
    )


# Claims and case splits.


@register_patterns("CARD is the only RANK outside LOCATION, so it must be saved for CARD")
def check_single_card_claim(checker, partner, rank, location, card):
    only = checker.get_rank_cards(rank) - set(checker.get_pile(location)) == set(
        parse_cards(partner)
    )
    in_pile = parse_cards(card)[0] in checker.get_pile(location)
    return only and in_pile and checker.apply_claim(parse_cards(card), parse_cards(partner))


@register_patterns("GROUP need every RANK outside LOCATION, so no other RANK may have one")
def check_group_claim(checker, group, rank, location, own_rank):
    cards = checker.parse_group(group)
    in_pile = set(cards) <= checker.get_rank_cards(own_rank) & set(checker.get_pile(location))
    return in_pile and checker.apply_claim(
        cards, checker.get_rank_cards(rank) - set(checker.get_pile(location))
    )


@register_patterns("GROUP (?:need|may take only) CARDS, so no other RANK may have (?:one|it)")
def check_named_claim(checker, group, partners, rank):
    cards = checker.parse_group(group)
    return set(cards) <= checker.get_rank_cards(rank) and checker.apply_claim(
        cards, parse_cards(partners)
    )


@register_patterns("CARD has COUNT possible partners")
def check_partner_count(checker, card, count):
    [checker.case_card] = parse_cards(card)
    checker.remaining_cases, checker.excluded_before_cases = (
        checker.get_candidates(checker.case_card),
        set(checker.excluded_pairs),
    )
    return len(checker.remaining_cases) == COUNTS.index(count)


@register_patterns("suppose (it) takes CARD", "now suppose CARD takes CARD")
def check_case_assumption(checker, card, partner):
    pair = checker.case_card, *parse_cards(partner)
    checker.excluded_pairs, checker.is_blocked = set(checker.excluded_before_cases), False
    checker.excluded_pairs |= {
        frozenset((member, rival)) for member in pair for rival in checker.get_candidates(member)
    }
    checker.excluded_pairs -= {frozenset(pair)}
    checker.assumed_partner = pair[1]
    return card == "it" or parse_cards(card) == [checker.case_card]


@register_patterns("(that|every) choice fails")
def check_case_failure(checker, which):
    checker.remaining_cases.remove(checker.assumed_partner)
    return checker.is_blocked and bool(checker.remaining_cases) == (which.lower() == "that")


@register_patterns("that leaves (no partner|too few partners) for CARDS")
def check_partner_shortage(checker, shortage, cards):
    partner_count, checker.is_blocked = len(checker.get_candidates(*parse_cards(cards))), True
    return partner_count < len(parse_cards(cards)) and (partner_count == 0) == (
        shortage == "no partner"
    )


@register_patterns("cards in ((?:piles? )?[\\w, ]+) block each other(?:, so some can never go)?")
def check_blocking_piles(checker, locations):
    are_piles_occupied = all(
        checker.get_pile(f"pile {number}") for number in re.findall(r"\d+", locations)
    )
    return (
        are_piles_occupied
        and ("reserve" not in locations or checker.position.reserve)
        and not solve(checker.position).winnable
    )


@register_patterns("the game is lost")
def check_loss_conclusion(checker):
    return (
        checker.is_blocked and not checker.remaining_cases and not solve(checker.position).winnable
    )


@register_patterns("every line of play runs out")
def check_every_line_loses(checker):
    return not solve(checker.position).winnable


# Continuations.


@register_patterns("no two uncovered cards make a pair", "that is a dead end")
def check_dead_end(checker):
    return checker.position.cards and not list_exposed_pairs(checker.stacks, checker.position.rules)


@register_patterns("the only pair is PAIR")
def check_only_pair(checker, pair):
    return list(map(set, list_exposed_pairs(checker.stacks, checker.position.rules))) == [
        set(parse_cards(pair))
    ]


@register_patterns("there is a choice of NUMBER pairs")
def check_pair_count(checker, count):
    return len(list_exposed_pairs(checker.stacks, checker.position.rules)) == int(count) > 1


@register_patterns("suppose you take PAIR")
def check_assumed_move(checker, pair):
    checker.pair = parse_cards(pair)
    return checker.position.play(*checker.pair)


@register_patterns("now go back, and suppose you take PAIR in place of PAIR")
def check_alternative_move(checker, *pairs):
    return len({checker.position.play(*parse_cards(pair)) for pair in pairs}) == 2


@register_patterns("that can do no harm, as CARD has no other possible partner")
def check_only_partner_is_safe(checker, card):
    return set(parse_cards(card)) | checker.get_candidates(*parse_cards(card)) == set(checker.pair)


@register_patterns("that can do no harm, as all their other partners are uncovered too")
def check_exposed_kind_is_safe(checker):
    suits_matter = checker.pair[0][0] in "KQ" and checker.position.rules.couples != "any"
    return (
        checker.get_kind_cards(checker.pair[0]) <= set(checker.position.exposed)
        and not suits_matter
    )


@register_patterns("every other choice on the way leads to (?:the same end|one of the same ends)")
def check_other_choices(checker):
    """The claim concerns earlier positions, so `test_why.py` verifies it from `Why.lines`."""
    return True


@register_patterns("play soon runs out")
def check_play_runs_out(checker):
    return (
        list_exposed_pairs(checker.stacks, checker.position.rules)
        and not solve(checker.position).winnable
    )


# The losing move.


@register_patterns("move \\d+ lost the game: PAIR", "PAIR would lose the game")
def check_losing_move(checker, pair):
    checker.losing_pair = parse_cards(pair)
    return solve(checker.position).winnable and not checker.is_winning_pair(pair)


@register_patterns("(?:that left|that would leave|it leaves) no pair")
def check_no_pair_after_move(checker):
    return checker.position.play(*checker.losing_pair).result == "stuck"


@register_patterns("(?:then|after it,) (.*)")
def check_clause_after_move(checker, clause):
    after = ClaimChecker(checker.used_patterns)
    after.set_position(checker.position.play(*checker.losing_pair))
    # A hint's summary may omit the suit rule.
    after.has_suit_rule = True
    return after.check_clause(clause)


@register_patterns("CARD (?:was|is) needed for (?:CARDS|one of the RANKs in LOCATION)")
def check_needed_partners(checker, card, cards, rank, location):
    [card] = parse_cards(card)
    partners = (
        set(parse_cards(cards))
        if cards
        else checker.get_rank_cards(rank) & set(checker.get_pile(location))
    )
    taken = next(set(pair) for pair in solve(checker.position).solution if card in pair)
    return card in checker.losing_pair and taken - {card} <= partners <= checker.get_candidates(
        card
    ) - set(checker.losing_pair)


@register_patterns("(.* needed for) (.*), and CARD for (.*)")
def check_both_needs(checker, opening, partners, card, others):
    others = partners if others == "the other" else others
    return checker.check_clause(f"{opening} {partners}") and checker.check_clause(
        f"{card} is needed for {others}"
    )


@register_patterns("to win, take PAIR instead of PAIR")
def check_winning_pair(checker, pair, losing_pair):
    assert parse_cards(losing_pair) == checker.losing_pair
    checker.pair = parse_cards(pair)
    return checker.is_winning_pair(pair) and (
        not checker.habit_metric
        or checker.habit_metric(checker.pair) > checker.habit_metric(checker.losing_pair)
    )


@register_patterns(
    'the rule of thumb "Tall piles first" prefers another pair, whose piles hold more cards'
)
def check_tall_piles_habit(checker):
    """`check_winning_pair` verifies the claim, because the next page names the pair."""
    checker.habit_metric = lambda pair: sum(map(len, map(checker.get_stack, pair)))
    return True


@register_patterns(
    'the rule of thumb "Keep pairs coming" prefers another pair,'
    " which uncovers more cards that have a partner showing"
)
def check_pairs_coming_habit(checker):
    def count_playable_cards(pair):
        paired = list_exposed_pairs(remove_pair(checker.stacks, pair), checker.position.rules)
        return len({card for pair in paired for card in pair} - set(checker.position.exposed))

    checker.habit_metric = count_playable_cards
    return True


@register_patterns("there (?:was|is) no simple way to see this")
def check_no_simple_reason(checker):
    """This claims nothing about the cards."""
    return True
