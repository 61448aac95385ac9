"""Parsing of a game embedded in an email, chat message or forum post."""

import json

import pytest

from gaygordons import PARLETT, STANDARD, Game, GameTextError, deal, read_game, write_game
from gaygordons.core.text.headings import format_titled_table

# Each line is tested above and below every form of a game, and on the same line as its URL.
FREE_TEXT_LINES = """\
Thanks!
Thanks
Hi Jo,
Dear David,
Hello all
OK
Ta
Jo
xx
:)
:-D
👍
❤️
Love, Gran x
Sent from my iPhone
Get Outlook for Android
--
—
---------- Forwarded message ---------
-----Original Message-----
On Tue, 29 Dec 2026 at 10:45, Ann <ann@example.org> wrote:
From: Ann Smith <ann@parlett.example.org>
Subject: Re: today's deal
Sent: 29 December 2026 09:05
Tel: 01632 960 123
PS: no hints!
P.S. Give my love to Al.
I tracked my time
3 tries for me
2 of 5
5 or 6?
10/10 would lose again
25.12.2026
10:45
It took me 5-6 minutes.
That took 2-3h, on and off
I won 3 out of 4 today
Won in 4:32 with 26 moves
Can you win this one?
Any ideas? I'm stuck
Stuck?! Me too
Is it even winnable???
Here's the deal:
Try this deal: it is a brute
Deal of the day
Deal with it
Dealt this with real cards
Rules are rules
I don't get the rules: can you explain?
Moves like that never occur to me
Move 7 lost the game for me
Reserve judgement until you try it
The reserve is no help at all
Pile 3 is the problem
Piles 5 and 6 wait for each other
Row 2 has all the Kings
1. Open the link
2) Tell me how you get on
The odds are stacked against you
Feel free to use any help you like
A couple of piles look hopeless
Parlett invented it, I think
David Parlett's patience, also called Exit
As I said, the 10s are buried
Ah well, it acts up when she asks
All the 3s and 8s are at the bottom
Is the 8H stuck? Both 3s are under it
I can't reach the 9D or the 4S
The Q♠ is the key
Some cards, such as TC, never come free
I took the 9 of diamonds with the 2 of clubs
I ♥ a good puzzle
My 3D glasses did not help
Q&A at 7, bring a 2H pencil
My game (Sunday)
Score: 14 (so far)
See https://example.org/watch?v=9D2C&t=10s
*So* close
"Easy", they said
{sigh}
Merci beaucoup, à bientôt
Schöne Grüße
よろしくお願いします
""".splitlines()


def format_all_forms(game):
    start, rules = game.start, str(game.start.rules)
    fields = {"deal": str(game.deal), "rules": rules, "piles": start.piles}
    return [
        write_game(game).strip(),
        f"Rules: {rules}\nDeal: {game.deal}",
        format_titled_table(f"Deal {game.deal}", start),
        json.dumps(fields | {"reserve": start.reserve}),
        json.dumps(fields | {"reserve": start.reserve}, indent=2),
        f"https://example.org/?deal={game.deal}&rules={rules}",
    ]


def make_game(rules):
    return Game(deal(8, rules), (), 8)


@pytest.mark.parametrize("free_text", FREE_TEXT_LINES, ids=ascii)
def test_harmless_free_text_is_ignored(free_text):
    for game in make_game(STANDARD), make_game(PARLETT):
        *_, url = texts = format_all_forms(game)
        messages = [f"{text}\n{free_text}" for text in texts] + [
            f"{free_text}\n{text}" for text in texts
        ]
        for message in *messages, f"{url} {free_text}", f"{free_text} {url}":
            parsed = read_game(message)
            assert parsed == game, message
            assert parsed.note is None, message


def test_game_in_quoted_email_is_parsed():
    game = make_game(PARLETT).play(*deal(8, PARLETT).legal_pairs()[0])
    first, *rest = write_game(game).splitlines()
    rest.insert(6, "(the rest are on the other side of the table)")
    quoted = "\n> ".join(["Hi Jo,", "", first, *rest, "", "-- ", "Ann", "Sent from my iPhone"])
    assert read_game(f"No idea, sorry!\n\nOn Monday, Ann wrote:\n> {quoted}") == game


@pytest.mark.parametrize(
    "start", ["Ann: ", "[29/12/2026, 10:45] Ann: ", "Here it is. ", "- ", "<ann> "]
)
def test_key_after_chat_prefix_is_parsed(start):
    assert read_game(start + write_game(make_game(PARLETT))) == make_game(PARLETT)


def test_bold_keys_on_one_line_are_parsed():
    assert read_game("**Rules:** parlett, **Deal:** 8") == make_game(PARLETT)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("?daily=2026-12-25 3 tries for me", 20261225000000),
        ("?deal=8, 3 tries for me", 8),
        ("?deal=8\nPS: no hints!", 8),
        ("?deal=8\n10:45", 8),
        ("Deal 8 is hard: [try it](https://example.org/?deal=8).", 8),
        (f"$ gaygordons solve --deal 8 --piles 10\n{format_titled_table('Deal 8', deal(8))}", 8),
    ],
)
def test_adjacent_text_does_not_extend_url(text, number):
    assert read_game(text).deal == number


@pytest.mark.parametrize(
    "free_text",
    [
        *("Played: 9D-2C ah - 10c", "I took the 9D with the 2C", "7s 4s", "then 9♦+2♣ and so on"),
        "For the 9 of diamonds I played 9D-2C",
        *("my moves: 9-2", "K-Q lost it", "7S-4X was next", "9D-2C wins", "1. 9D-2C  2. AH-TC"),
        *("ann: rules: parlett", "Under Parlett's rules", "(Parlett)", "with a stacked reserve"),
        *("couples=different-suits", "I used --piles 5", "Ann: Rules: parlet", "Ann: Deal: 9"),
    ],
)
def test_free_text_with_moves_or_other_rules_is_rejected(free_text):
    for text in format_all_forms(make_game(STANDARD)):
        for message in f"{text}\n{free_text}", f"{free_text}\n{text}":
            with pytest.raises(GameTextError):
                read_game(message)
        assert read_game(f"{text}\n# {free_text}") == make_game(STANDARD)


@pytest.mark.parametrize("signature", ["JS", "J", "JS, KC", "-"])
def test_signature_adds_no_card_to_complete_game(signature):
    game = Game(deal(100001), (), 100001)
    unlabelled_pack = "\n".join(["Reserve: QS AS", *map(" ".join, game.start.piles)])
    for text in *format_all_forms(game), write_game(game.start), unlabelled_pack:
        assert read_game(f"{text}\nCheers,\n{signature}").start == game.start
        assert read_game(f"{signature}\n{text}").start == game.start
        assert len(read_game(f"{text}\nMoves: 9D-2C\n\nCheers,\n{signature}").moves) == 1


@pytest.mark.parametrize("suffix", ["9D\n2C", "9 2", "Moves 3-8", "Moves: 9D-2C\nFree from\n3-8"])
def test_pair_outside_moves_key_is_rejected(suffix):
    for text in format_all_forms(Game(deal(100001), (), 100001)):
        with pytest.raises(GameTextError):
            read_game(f"{text}\n{suffix}")
