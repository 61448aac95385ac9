// Generated from messages.py by `python -m gaygordons.web.typescript`. Do not edit.

export type Card = string;
export type Pair = [Card, Card];

export type Request = StartRequest | SimpleRequest | ExecuteRequest | CardRequest | PlayRequest | StepRequest | DealRequest | DailyRequest | TextRequest | SavedGameRequest | PuzzleRequest | LessonRequest | ConfigureRequest | DeleteCopyRequest;

export type Action = "undo" | "redo" | "restart" | "finish" | "pairs" | "plan" | "pencil" | "rub-out" | "new" | "harder" | "easier" | "lesson" | "teach" | "daily" | "pause" | "hint" | "why" | "rewind" | "show" | "live" | "score" | "clock" | "review" | "other-attempt" | "play-on" | "carry-on" | "next" | "previous" | "earlier" | "later" | "try" | "back" | "done" | "put-down" | "escape";

export type Dialog = "choose" | "help" | "learn" | "record" | "result";

export type ModeKind = "game" | "review" | "lesson" | "puzzle";

export type Tone = "plain" | "refused" | "coach" | "good" | "bad";

export type CardMark = "hint" | "losing" | "move" | "reason";

export type Event = "pair" | "won" | "stuck" | "refused";

export type DealKind = "winnable" | "easy" | "medium" | "hard" | "expert" | "any";

export type Grade = "easy" | "medium" | "hard" | "expert";

export type Trap = "one-pile" | "crowded" | "two-piles" | "buried-ends" | "tangle";

export interface Envelope {
  session_id: string;
  today: string;
  is_visible: boolean;
  url_query?: string;
  request: Request;
}

export interface ApiResponse {
  view: View | null;
  rejection: Rejection | null;
  guide: Guide | null;
  record: Record | null;
  copies: Array<Copy> | null;
  older_games: PastGames | null;
  syllabus: Syllabus | null;
  sharing: Sharing | null;
  note: string | null;
}

export interface StartRequest {
  action: "start";
  url_query: string;
}

export interface SimpleRequest {
  action: "get_view" | "run_task" | "advance_demo" | "record" | "syllabus" | "sharing" | "reset" | "open_mistake";
  had_input?: boolean;
}

export interface ExecuteRequest {
  action: "execute";
  name: Action;
  is_repeat?: boolean;
}

export interface CardRequest {
  action: "select_card" | "pencil";
  card: string;
  is_double?: boolean;
}

export interface PlayRequest {
  action: "play";
  pair: [string, string];
}

export interface StepRequest {
  action: "step";
  step: number;
}

export interface DealRequest {
  action: "deal";
  rules: string;
  number?: string;
  kind?: DealKind;
}

export interface DailyRequest {
  action: "daily";
  day?: string;
  rules?: string;
}

export interface TextRequest {
  action: "open_text" | "review_text" | "check_text";
  text: string;
  rules: string;
  rows?: boolean;
  piles?: 5 | 10;
}

export interface SavedGameRequest {
  action: "review" | "resume_game" | "list_past_games";
  game: number;
  checksum?: number;
}

export interface PuzzleRequest {
  action: "puzzle";
  number?: string;
  theme?: Trap;
}

export interface LessonRequest {
  action: "lesson";
  number: number;
}

export interface ConfigureRequest {
  action: "configure";
  settings: { [key in string]: string | boolean | number | number | null };
}

export interface DeleteCopyRequest {
  action: "delete_copy";
  name: string;
}

export interface View {
  mode: ModeKind;
  title: string;
  rules: string;
  url_query: string;
  layout_key: string;
  table: Table;
  initial_heights: Array<number>;
  selected_card: string | null;
  inspected_card: string | null;
  card_action: "select" | "cross-off" | "pencil";
  pencil_marks: { [key in string]: string };
  marks: { [key in string]: CardMark };
  highlighted: Array<string>;
  arrows: Array<[string, string]>;
  crossed_off: Array<string>;
  notice: string;
  headline: string;
  message: Message;
  tone: Tone;
  is_explaining: boolean;
  page_label: string;
  result: WinResult | null;
  primer: string;
  is_beginner: boolean;
  help: HowToPlay;
  status: Status | null;
  announcement: string;
  event: Event | null;
  rejection: Rejection | null;
  toolbar: Array<ActionButton>;
  buttons: Array<ActionButton>;
  move_list: Array<MoveListEntry>;
  step: number;
  judged_pairs: Array<JudgedPair>;
  score: number | null;
  time: ClockState | null;
  settings: Settings;
  deal_kind: DealKind;
  rule_options: { [key in string]: string };
  task_id: number | null;
  is_busy: boolean;
  is_complete: boolean;
  demo_delay: number | null;
}

export interface Rejection {
  reason: string;
  text: string;
  line: number | null;
  is_storage_error: boolean;
}

export interface Guide {
  card_names: { [key in string]: string };
  mark_names: { [key in CardMark]: string };
  marker_legend: { [key in string]: string };
  key_bindings: Array<KeyBinding>;
  repeatable_actions: Array<Action>;
  deal_kinds: { [key in DealKind]: string };
  grade_note: string;
  rule_choices: Array<RuleChoice>;
  presets: { [key in string]: { [key in string]: string } };
  game_url_keys: Array<string>;
  heartbeat_seconds: number;
  max_tick_gap_seconds: number;
  idle_timeout_seconds: number;
  max_text_bytes: number;
  max_backup_bytes: number;
}

export interface Record {
  total: Tally;
  unwinnable: number;
  groups: Array<TallyGroup>;
  progress: Array<Progress>;
  weakness: Weakness | null;
  dailies: Dailies;
  past: PastGames;
}

export interface Copy {
  name: string;
  reason: "replaced" | "unsaved" | "damaged";
  made: number;
  size: number;
}

export interface PastGames {
  games: Array<PastGame>;
  has_more: boolean;
  warning: string;
}

export interface Syllabus {
  lessons: Array<LessonSummary>;
  puzzles_solved: number;
  puzzle_count: number;
  level: string;
  mistake_count: number;
  mistakes_notice: string;
  weakness: Weakness | null;
}

export interface Sharing {
  title: string;
  text: string;
  file_name: string;
  url_query: string;
  url_query_with_moves: string | null;
  result: string | null;
  legend: string | null;
}

export interface Table {
  piles: Array<Array<string>>;
  reserve: Array<string | null>;
  stacked: boolean;
  exposed: Array<string>;
  keys: { [key in string]: Array<string> };
  partners: { [key in string]: Array<string> };
  rivals: { [key in string]: Array<string> };
  playable: boolean;
}

export interface Message {
  text: string;
  short: string;
  typed: string;
}

export interface WinResult {
  stars: number;
  time: string;
  fact: string;
  goal: string;
}

export interface HowToPlay {
  aim: string;
  pairs: Array<string>;
  paragraphs: Array<string>;
  unavailable_actions: Array<Action>;
}

export interface Status {
  text: string;
  winnable: boolean;
}

export interface ActionButton {
  action: Action | Dialog;
  label: string;
  primary: boolean;
  enabled: boolean;
  collapsible: boolean;
}

export interface MoveListEntry {
  pair: [string, string] | null;
  mark: "risky" | "losing" | "lost" | null;
  label: string;
}

export interface JudgedPair {
  pair: [string, string];
  wins: boolean;
}

export interface ClockState {
  seconds: number;
  max_seconds: number;
  running: boolean;
  paused: boolean;
}

export interface Settings {
  deals: DealKind | null;
  live_status: boolean;
  show_score: boolean;
  show_clock: boolean;
  four_colours: boolean;
  theme: "system" | "light" | "dark";
  sound: boolean;
  letter_keys: boolean;
  taught: boolean;
  dead_ends: number;
}

export interface KeyBinding {
  key: string;
  action: Action | Dialog;
  name: string;
}

export interface RuleChoice {
  option: string;
  name: string;
  values: Array<[string, string]>;
}

export interface Tally {
  played: number;
  won: number;
  won_unaided: number;
  won_clean: number;
  streak: number;
  best_streak: number;
  best_time: number | null;
  median_time: number | null;
}

export interface TallyGroup {
  rules: string;
  rules_name: string;
  grade: Grade | null;
  tally: Tally;
}

export interface Progress {
  grade: Grade;
  segments: Array<SkillSegment>;
}

export interface Weakness {
  trap: Trap;
  text: string;
}

export interface Dailies {
  today: string;
  days: { [key in string]: boolean };
  streak: number;
  best_streak: number;
}

export interface PastGame {
  id: number;
  checksum: number;
  date: string;
  title: string;
  rules: string;
  grade: Grade | null;
  result: "clean win" | "won" | "won with help" | "in hand" | "unfinished" | "unwinnable";
  stars: number;
  seconds: number;
  can_resume: boolean;
}

export interface LessonSummary {
  number: number;
  title: string;
  solved: Array<boolean>;
}

export interface SkillSegment {
  date: string;
  game_count: number;
  clean_win_count: number;
}
