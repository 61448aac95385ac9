"""The text that a screen reader or the plain prompt announces for a view."""

from dataclasses import replace

from ...core.cards import describe_card, format_count, format_list, format_sentence
from .types import Message, View


def build_announcement(last_view: View | None, view: View, has_new_feedback: bool) -> str:
    """Describe what the command did, and each text that differs from `last_view`."""

    def has_changed(field_name: str) -> bool:
        return not last_view or getattr(view, field_name) != getattr(last_view, field_name)

    is_rejected = has_new_feedback and view.tone == "refused"
    parts = [view.message.text if is_rejected else "", view.announcement]
    if has_changed("headline"):
        parts.append(view.headline)
    if (result := view.result) and has_changed("result"):
        stars = format_count(result.stars, "star")
        parts += [f"{stars}, in {result.time}", result.fact, result.goal]
    if not is_rejected and (has_changed("message") or (has_new_feedback and not view.announcement)):
        parts += [view.message.text, _describe_hint_locations(view)]
    if view.status and has_changed("status"):
        parts.append(format_sentence(view.status.text))
    if has_changed("notice"):
        parts.append(view.notice)
    return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts if part)


def build_prompt_announcement(last_view: View | None, view: View, has_new_feedback: bool) -> str:
    """Use each message's `typed` form, and omit the notice, which the prompt prints separately."""

    def convert_view(view: View) -> View:
        return replace(view, notice="", message=Message(view.message.typed or view.message.text))

    last_view = last_view and convert_view(last_view)
    return build_announcement(last_view, convert_view(view), has_new_feedback)


def _describe_hint_locations(view: View) -> str:
    """A listener cannot see the marks, and needs the pile numbers, which are the cards' keys."""
    cards = [card for card, mark in view.marks.items() if mark == "hint"]
    is_hint_message = view.message.text and view.card_action == "select" and not view.demo_delay
    if not cards or not is_hint_message or view.mode == "review":
        return ""
    piles = {card: f"pile {n}" for n, pile in enumerate(view.table.piles, 1) for card in pile}
    parts = [f"the {describe_card(card)} is in {piles.get(card, 'the reserve')}" for card in cards]
    return format_sentence(format_list(parts))
