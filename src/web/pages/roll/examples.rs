//! The menu of examples.

use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::html::Select;
use leptos::prelude::*;
use web_sys::HtmlSelectElement;

use super::editor::TextBox;
use crate::link::{RollLink, RollSetting};
use crate::web::browser::now;

/// A change that comes this soon after a key was made by that key.
const MS_OF_A_KEY: f64 = 100.0;

/// Groups of examples, each with its name and its text.
const EXAMPLES: [(&str, &[(&str, &str)]); 7] = [
    (
        "In plain words",
        &[
            ("Drop the lowest", "4d6 drop the lowest"),
            ("With advantage, against 15", "d20 + 5 vs 15\nd20 + 5 with advantage vs 15"),
            ("At least two sixes", "at least 2 sixes in 5d6"),
            ("From a stat block", "Hit: 14 (2d8 + 5) slashing damage plus 3 (1d6) fire damage."),
        ],
    ),
    (
        "At the table",
        &[
            ("Greatsword or greataxe", "Greatsword: 2d6\nGreataxe: d12"),
            ("Ability scores", "Best 3 of 4: 4d6kh3\nStraight: 3d6"),
            (
                "Attack with advantage",
                "Normal: d20 + 5 >= 15\nAdvantage: adv(d20) + 5 >= 15\nDisadvantage: dis(d20) + 5 >= 15",
            ),
            ("Damage, if it hits", "if d20 + 5 >= 15 then 2d6 + 3 else 0"),
            ("Reroll ones and twos", "Plain: 2d6\nReroll once: 2d6ro<=2"),
            ("Counting successes", "5d10cs>=8"),
            (
                "A calculator with sliders",
                "let bonus = 5  # Bonus, 0..15\nlet ac = 15  # Armour class, 5..25\ndef damage = 2d6 + 3  # Weapon, dice\nDamage: if d20 + bonus >= ac then damage else 0",
            ),
            (
                "Criticals, with one d20",
                "let r = d20\nDamage: if r = 20 then 4d6 + 3 else if r + 5 >= 15 then 2d6 + 3 else 0",
            ),
            (
                "Against every armour class",
                "Plain: for ac in 10..22: d20 + 5 >= ac\nAdvantage: for ac in 10..22: adv(d20) + 5 >= ac",
            ),
            ("Fudge (4dF)", "4dF"),
            ("At least 1 damage", "max(1, 1d6 - 1)"),
        ],
    ),
    (
        "Whole games",
        &[
            ("Should I reroll?", "let r = d20\nResult: best(\"keep\": r, \"reroll\": d20)"),
            (
                "One turn of Pig",
                "def turn(total) = if total >= 100 then total else best(\"hold\": total, \"roll\": let r = d6 in if r = 1 then 0 else turn(total + r))\nScore: turn(0)",
            ),
            (
                "Doubles roll again",
                "def move = let a = d6 in let b = d6 in a + b + (if a = b then move else 0)\nMove: move",
            ),
            (
                "Hits and a glitch together",
                "let p = 6d6\nThrow: (hits: count(p, >=5), glitch: count(p, 1) > 3)",
            ),
            ("Dice with symbols", "Attack: 3d{\"hit\": 2, \"hit+hit\", \"hit+surge\", \"\": 2}"),
        ],
    ),
    (
        "No upper limit",
        &[
            ("Exploding and penetrating", "Exploding: d6!\nPenetrating: d6p"),
            ("Backstab", "Backstab: 2d4p>=3"),
            ("Roll and keep", "6d10!!kh3"),
        ],
    ),
    (
        "A re-marked d6",
        &[
            ("Quasi-d4", "Quasi-d4: d{1,2,3,4,2,3}\nd4"),
            ("Quasi-d5", "Quasi-d5: d{1,2,3,4,5,3}\nd5"),
            ("Averaging die", "Averaging die: d{2,2,3,4,5,5}\nd6"),
            ("Quasi-d8", "Quasi-d8, middle gap: d{1,2,3,6,7,8}\nQuasi-d8, two gaps: d{1,2,4,5,7,8}\nd8"),
            ("Quasi-d10", "Quasi-d10, one way: d{1,3,4,7,8,10}\nQuasi-d10, another: d{1,2,5,6,9,10}\nd10"),
        ],
    ),
    (
        "From AnyDice",
        &[
            (
                "Ability scores, in AnyDice",
                "output [highest 3 of 4d6] named \"best 3 of 4\"\noutput 3d6 named \"straight\"",
            ),
            (
                "A function, in AnyDice",
                "function: attack ROLL:n {\n  if ROLL = 20 { result: 4d6 + 3 }\n  if ROLL + 5 >= 15 { result: 2d6 + 3 }\n  result: 0\n}\noutput [attack d20] named \"damage\"",
            ),
        ],
    ),
    (
        "Shapes",
        &[
            ("Growing into a bell", "1d6\n2d6\n3d6\n20d6"),
            ("Four ways to average 4.5", "d8\nd6 + 1\nd4 + 2\nd2 + 3"),
            ("Hit points at level 20", "100 + 19d{20..30}"),
            ("A thousand at once", "1000d6"),
        ],
    ),
];

#[component]
pub(super) fn Examples(link: RwSignal<RollLink>, text_box: TextBox) -> impl IntoView {
    let menu = NodeRef::<Select>::new();
    // Undo brings back only the text, which means what it did only with its dialect and its values.
    let replaced = StoredValue::new(None::<RollLink>);
    let restore = move |text: &String| {
        if let Some(old) = replaced.write_value().take_if(|old| old.source == *text) {
            link.set(old);
        }
    };
    Effect::watch(move || text_box.text.get(), move |text, _, _| restore(text), false);
    let open = move || {
        if let Some(menu) = menu.get().filter(|menu| !menu.value().is_empty()) {
            let source = menu.value();
            menu.set_selected_index(0);
            replaced.set_value(Some(link.get()).filter(|old| old.source != source));
            text_box.replace(&source);
            link.update(|link| {
                let before =
                    std::mem::replace(link, RollLink { folded: link.folded.clone(), ..RollLink::of(source) });
                for kept in [RollSetting::Wide, RollSetting::Show] {
                    link.set(kept, before.setting(kept));
                }
            });
        }
    };
    // On a closed menu, an arrow or a letter counts as a change. Here it only browses, and Enter opens the example.
    let browsed = StoredValue::new(0.0);
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if menu.get().is_some_and(|menu| menu.selected_index() > 0) => {
            event.prevent_default();
            open();
        }
        "Enter" | " " => {}
        _ => browsed.set_value(now()),
    };
    // This also comes as the editor is taken off the page, when `menu` is gone.
    let on_blur = |event: FocusEvent| event_target::<HtmlSelectElement>(&event).set_selected_index(0);
    let option =
        |&(name, source): &(&'static str, &'static str)| view! { <option value=source>{name}</option> };
    let groups = EXAMPLES.map(|(title, examples)| {
        view! { <optgroup label=title>{examples.iter().map(option).collect_view()}</optgroup> }
    });
    view! {
        <select
            class="examples"
            aria-label="Examples"
            node_ref=menu
            on:keydown=on_key
            on:change=move |_| {
                if now() - browsed.get_value() > MS_OF_A_KEY {
                    open();
                }
            }
            on:blur=on_blur
        >
            <option value="" selected disabled>"Examples"</option>
            {groups}
        </select>
    }
}
