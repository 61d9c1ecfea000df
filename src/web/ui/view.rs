//! The one type of view, and how Leptos draws it.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use leptos::mount::mount_to_body;
use leptos::prelude::{Mountable, Owner, Render, RenderEffect, document};
use leptos::tachys::reactive_graph::OwnedView;
use leptos::tachys::view::keyed::keyed;
use web_sys::Node;

use super::element::{Element, ElementState};
use super::reactive::{Compute, Value, hold, untracked};

pub struct View(Box<Kind>);

enum Kind {
    Text(String),
    List(Vec<View>),
    Element(Element),
    Live(Box<dyn Compute<View>>),
    /// It never takes over the elements that were there before it.
    Fresh(View),
    Each(Box<dyn Compute<Vec<Item>>>),
}

/// A member of a list that changes: what it is known by, and how to draw it.
type Item = (Key, Box<dyn FnOnce() -> View>);

/// Everything that a value gives a hasher. It is kept whole, so different values never share a key.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Key(Vec<u8>);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

/// Adds a view to the end of the document, for good.
pub fn mount(draw: fn() -> View) {
    mount_to_body(move || {
        let mut drawn = draw().build();
        document().body().iter().for_each(|body| drawn.mount(body, None));
        hold(drawn);
    });
}

/// Drawn again whenever what it reads changes. Text and plain elements are reused, and so keep the focus.
pub fn live<V: Into<View>>(draw: impl Fn() -> V + 'static) -> View {
    Kind::Live(Box::new(move || draw().into())).into()
}

/// Drawn anew whenever the value changes, whatever else the drawing reads.
pub fn switch<T: 'static, V: Into<View>>(value: Value<T>, draw: impl Fn(&T) -> V + 'static) -> View {
    live(move || {
        let value = value.read();
        Kind::Fresh(untracked(|| draw(&value).into()))
    })
}

/// It exists, and so computes, only while the condition holds.
pub fn when<V: Into<View>>(condition: impl Fn() -> bool + 'static, draw: impl Fn() -> V + 'static) -> View {
    fn shown(condition: Box<dyn Compute<bool>>, draw: Box<dyn Compute<View>>) -> View {
        switch(Value::memo(move || condition.get()), move |holds| holds.then(|| draw.get()))
    }
    shown(Box::new(condition), Box::new(move || draw().into()))
}

/// A list in which an item keeps its elements for as long as an equal one is there. No two may be equal.
pub fn each<T: Hash + 'static, V: Into<View>>(
    items: impl Fn() -> Vec<T> + 'static,
    draw: impl Fn(T) -> V + Copy + 'static,
) -> View {
    let item = move |item: T| -> Item {
        let mut key = Key::default();
        item.hash(&mut key);
        (key, Box::new(move || draw(item).into()))
    };
    Kind::Each(Box::new(move || items().into_iter().map(item).collect())).into()
}

impl From<Kind> for View {
    fn from(kind: Kind) -> Self {
        Self(Box::new(kind))
    }
}

impl From<String> for View {
    fn from(text: String) -> Self {
        Kind::Text(text).into()
    }
}

impl From<&str> for View {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for View {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<Value<String>> for View {
    fn from(text: Value<String>) -> Self {
        live(move || text.get())
    }
}

impl From<Element> for View {
    fn from(element: Element) -> Self {
        Kind::Element(element).into()
    }
}

impl Default for View {
    fn default() -> Self {
        Kind::List(Vec::new()).into()
    }
}

impl<V: Into<View>> From<Option<V>> for View {
    fn from(view: Option<V>) -> Self {
        view.map_or_else(Self::default, Into::into)
    }
}

impl<V: Into<View>> FromIterator<V> for View {
    fn from_iter<I: IntoIterator<Item = V>>(views: I) -> Self {
        views.into_iter().fold(Self::default(), Self::then)
    }
}

impl View {
    /// This, and another beside it.
    pub fn then(self, next: impl Into<View>) -> Self {
        self.followed_by(next.into())
    }

    fn followed_by(mut self, next: View) -> Self {
        match &mut *self.0 {
            Kind::List(views) => views.push(next),
            _ => return Kind::List(vec![self, next]).into(),
        }
        self
    }
}

/// A view that is in the document.
pub struct ViewState(Box<Drawn>);

enum Drawn {
    Text(<String as Render>::State),
    List(<Vec<View> as Render>::State),
    Element(ElementState),
    /// What is replaced, rather than brought up to date.
    Other {
        nodes: Box<dyn Mountable>,
        _effect: Option<RenderEffect<()>>,
    },
}

/// Drawn again in place whenever what it reads changes.
fn following<V: Render<State: 'static>>(draw: impl Fn() -> V + 'static) -> Drawn {
    let drawn = Rc::new(RefCell::new(None));
    // An effect drops its own value a moment late, when the effects in that could run on values that are gone.
    let weak = Rc::downgrade(&drawn);
    let effect = RenderEffect::new(move |_| {
        let (view, Some(drawn)) = (draw(), weak.upgrade()) else { return };
        match &mut *drawn.borrow_mut() {
            Some(state) => view.rebuild(state),
            none => *none = Some(view.build()),
        }
    });
    Drawn::Other { nodes: Box::new(drawn), _effect: Some(effect) }
}

/// Each item has an owner of its own, so that a change to the list leaves the rest alone.
fn rows(items: Vec<Item>, list: Owner) -> impl Render<State: 'static> {
    let draw = move |_, (_, draw): Item| {
        let owner = list.child();
        (drop, OwnedView::new_with_owner(owner.with(draw), owner))
    };
    keyed(items, |(key, _): &Item| key.clone(), draw)
}

impl Render for View {
    type State = ViewState;

    fn build(self) -> ViewState {
        ViewState(Box::new(match *self.0 {
            Kind::Text(text) => Drawn::Text(text.build()),
            Kind::List(views) => Drawn::List(views.build()),
            Kind::Element(element) => Drawn::Element(element.build()),
            Kind::Fresh(view) => Drawn::Other { nodes: Box::new(view.build()), _effect: None },
            Kind::Live(draw) => following(move || draw.get()),
            Kind::Each(items) => {
                let list = Owner::new();
                following(move || rows(items.get(), list.clone()))
            }
        }))
    }

    fn rebuild(self, state: &mut ViewState) {
        match (*self.0, &mut *state.0) {
            (Kind::Text(text), Drawn::Text(old)) => text.rebuild(old),
            (Kind::List(views), Drawn::List(old)) => views.rebuild(old),
            (Kind::Element(element), Drawn::Element(old)) if element.can_reuse(old) => element.rebuild(old),
            (kind, _) => {
                let mut old = std::mem::replace(state, Self::from(kind).build());
                old.insert_before_this(state);
                old.unmount();
            }
        }
    }
}

impl ViewState {
    fn nodes(&self) -> &dyn Mountable {
        match &*self.0 {
            Drawn::Text(text) => text,
            Drawn::List(list) => list,
            Drawn::Element(element) => &element.node,
            Drawn::Other { nodes, .. } => &**nodes,
        }
    }

    fn nodes_mut(&mut self) -> &mut dyn Mountable {
        match &mut *self.0 {
            Drawn::Text(text) => text,
            Drawn::List(list) => list,
            Drawn::Element(element) => &mut element.node,
            Drawn::Other { nodes, .. } => &mut **nodes,
        }
    }
}

impl Mountable for ViewState {
    fn unmount(&mut self) {
        self.nodes_mut().unmount();
    }

    fn mount(&mut self, parent: &web_sys::Element, marker: Option<&Node>) {
        self.nodes_mut().mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.nodes().insert_before_this(child)
    }

    fn elements(&self) -> Vec<web_sys::Element> {
        self.nodes().elements()
    }
}
