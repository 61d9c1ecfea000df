//! The controls that a program's comments ask for. Each edits its value in the text.

use std::mem::{Discriminant, discriminant};

use leptos::prelude::*;

use super::editor::TextBox;
use super::state::CalculatorState;
use crate::notation::dicewright::{Control, ControlKind, Outline, option_name};
use crate::report::Keys;
use crate::web::components::{Alert, Dial, Removable, Select, TextField, Toggle, Travel, two_way};

/// One thing in the panel. It keeps its elements, and with them the focus, for as long as this is the same.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    /// Its place among the sections, its title and its text.
    Heading(usize, String, String),
    /// Its place among the controls, its label and its kind.
    Control(usize, String, Discriminant<ControlKind>),
}

/// The first heading is the page's own, and one with no controls stands among the results.
fn items(outline: &Outline) -> Vec<Item> {
    let (mut items, mut places) = (Vec::new(), 0..);
    for (place, section) in
        outline.sections.iter().enumerate().filter(|(_, section)| !section.controls.is_empty())
    {
        if !section.title.is_empty() && Some(section) != outline.head() {
            items.push(Item::Heading(place, section.title.clone(), section.text.clone()));
        }
        let controls = section.controls.iter().zip(&mut places);
        items.extend(controls.map(|(control, place)| {
            Item::Control(place, control.label.clone(), discriminant(&control.kind))
        }));
    }
    items
}

#[component]
pub(super) fn ControlPanel(state: CalculatorState, text_box: TextBox) -> impl IntoView {
    let item = move |item: Item| match item {
        Item::Heading(_, title, text) => {
            view! { <div class="heading"><h2>{title}</h2><p class="note">{text}</p></div> }.into_any()
        }
        Item::Control(place, ..) => {
            let first = state.outline.read_untracked().controls().nth(place).cloned();
            first.map(|first| view! { <Field state text_box place first /> }).into_any()
        }
    };
    view! {
        <section class="card inputs" aria-label="Settings">
            <For each=move || items(&state.outline.read()) key=Item::clone let:own><Removable>{item(own)}</Removable></For>
        </section>
    }
}

/// `first` is the control as it is when its view is made.
#[component]
fn Field(state: CalculatorState, text_box: TextBox, place: usize, first: Control) -> impl IntoView {
    let CalculatorState { link, source, outline, results, bad_fields, .. } = state;
    let (label, kind) = (first.label.clone(), first.kind.clone());
    let control = Memo::new(move |before: Option<&Control>| {
        outline.read().controls().nth(place).or(before).unwrap_or(&first).clone()
    });
    let value = Memo::new(move |_| control.read().value.clone());

    // A field shows what was typed in it until its value is changed in some other way.
    let typed = RwSignal::new(None::<String>);
    let refusal = Memo::new(move |_| control.read().value_for(typed.read().as_ref()?).err());
    let follow = move |value: &String| {
        let is_as_typed = |typed: &String| control.read_untracked().value_for(typed).as_ref() == Ok(value);
        typed.set(typed.get_untracked().filter(is_as_typed));
    };
    Effect::watch(move || value.get(), move |value, _, _| follow(value), false);
    Effect::new(move || {
        if refusal.read().is_some() {
            bad_fields.update(|count| *count += 1);
            on_cleanup(move || bad_fields.update(|count| *count -= 1));
        }
    });
    let write = move |text: String| {
        let control = control.get_untracked();
        if let Some(value) = control.value_for(&text).ok().filter(|value| *value != control.value) {
            text_box.before_edit_by_control();
            link.update(|link| link.source = control.set_in(&link.source, &value));
        }
    };
    let pick = move |text: String| {
        typed.set(None);
        write(text);
    };
    let text = two_way(
        move || typed.get().unwrap_or_else(|| value.get()),
        move |text: String| {
            typed.set(Some(text.clone()));
            write(text);
        },
    );
    let error = Memo::new(move |_| {
        let mistake = || results.read().mistake_at(&source.read(), control.read().span);
        refusal.get().or_else(|| control.read().complaint()).or_else(mistake)
    });
    let error = Signal::from(error);
    match kind {
        ControlKind::Number(bounds) => {
            let travel = Memo::new(move |_| {
                let bounds =
                    if let ControlKind::Number(latest) = control.read().kind { latest } else { bounds };
                Travel { least: bounds.least, most: bounds.most, step: bounds.step() }
            });
            let position = two_way(move || control.read().number().unwrap_or_default().to_string(), pick);
            let keys = match bounds.is_whole() {
                true if bounds.least < 0.0 => Keys::Signed,
                true => Keys::Digits,
                false => Keys::Decimal,
            };
            view! { <Dial label travel keys text position error /> }.into_any()
        }
        ControlKind::YesNo => {
            let value = two_way(
                move || control.read().number() != Some(0.0),
                move |is_on| pick(u8::from(is_on).to_string()),
            );
            view! { <div class="check"><Toggle label value /><Alert error /></div> }.into_any()
        }
        ControlKind::Choice(_) => {
            let options = Memo::new(move |_| options(&control.read()));
            let chosen = move || {
                options
                    .read()
                    .iter()
                    .find(|(_, name)| name == control.read().shown())
                    .map(|(option, _)| option.clone())
            };
            view! { <div><Select label options value=two_way(move || chosen().unwrap_or_default(), pick) /><Alert error /></div> }.into_any()
        }
        ControlKind::Dice => view! { <TextField label value=text error class:roll=true /> }.into_any(),
    }
}

/// Each option as it is written and as it is shown. A value that is none of them is kept as one more.
fn options(control: &Control) -> Vec<(String, String)> {
    let ControlKind::Choice(options) = &control.kind else { return Vec::new() };
    let stray = control.complaint().map(|_| &control.value);
    options.iter().chain(stray).map(|option| (option.clone(), option_name(option).to_owned())).collect()
}
