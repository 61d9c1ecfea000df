//! An element with its attributes, handlers and children. Text is only ever set as text.

use leptos::prelude::{Mountable, Render, RenderEffect, document};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::Event;

use super::reactive::{Compute, Handle, State};
use super::view::{View, ViewState};
use crate::web::browser::Listener;

pub struct Element(Box<Parts>);

#[derive(Default)]
struct Parts {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    handlers: Vec<(&'static str, Handler)>,
    bindings: Vec<Binding>,
    children: Option<View>,
}

type Handler = Box<dyn Handle<Event>>;

/// Run on the node at once, and again whenever what it read changes.
type Binding = Box<dyn Fn(&web_sys::Element)>;

/// `el("p.note")` is a `<p class="note">`.
pub fn el(selector: &'static str) -> Element {
    let mut parts = selector.split('.');
    let element = Element(Box::new(Parts { tag: parts.next().unwrap_or_default(), ..Parts::default() }));
    parts.fold(element, Element::class)
}

fn set_attribute(node: &web_sys::Element, name: &str, value: Option<&str>) {
    if node.get_attribute(name).as_deref() != value {
        value.map_or_else(|| node.remove_attribute(name), |value| node.set_attribute(name, value)).ok();
    }
}

impl Element {
    pub fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.0.attributes.push((name, value.to_owned()));
        self
    }

    pub fn class(mut self, name: &str) -> Self {
        match self.0.attributes.iter_mut().find(|(attribute, _)| *attribute == "class") {
            Some((_, classes)) => classes.extend([" ", name]),
            None => return self.attr("class", name),
        }
        self
    }

    pub fn class_if(self, name: &str, holds: bool) -> Self {
        if holds { self.class(name) } else { self }
    }

    pub fn child(self, child: impl Into<View>) -> Self {
        self.followed_by(child.into())
    }

    pub fn children<V: Into<View>>(self, children: impl IntoIterator<Item = V>) -> Self {
        self.followed_by(children.into_iter().collect())
    }

    fn followed_by(mut self, child: View) -> Self {
        self.0.children = Some(match self.0.children.take() {
            Some(children) => children.then(child),
            None => child,
        });
        self
    }

    /// This, and another beside it.
    pub fn then(self, next: impl Into<View>) -> View {
        View::from(self).then(next)
    }

    /// The type of event must be the one that goes with its name.
    pub fn on<E: JsCast>(self, name: &'static str, handle: impl Fn(E) + 'static) -> Self {
        self.handling(name, Box::new(move |event: Event| handle(event.unchecked_into())))
    }

    pub fn on_click(self, handle: impl Fn() + 'static) -> Self {
        self.on("click", move |_: Event| handle())
    }

    /// Like [`Self::on`], for a handler that wants only the node, which must be of this type.
    pub fn on_node<N: JsCast>(self, name: &'static str, handle: impl Fn(N) + 'static) -> Self {
        self.on(name, move |event: Event| handle(event.current_target().unwrap_throw().unchecked_into()))
    }

    fn handling(mut self, name: &'static str, handler: Handler) -> Self {
        self.0.handlers.push((name, handler));
        self
    }

    fn binding(mut self, binding: Binding) -> Self {
        self.0.bindings.push(binding);
        self
    }

    /// `None` leaves the attribute out.
    pub fn live_attr(self, name: &'static str, value: impl Fn() -> Option<String> + 'static) -> Self {
        self.bind_attr(name, Box::new(value))
    }

    fn bind_attr(self, name: &'static str, value: Box<dyn Compute<Option<String>>>) -> Self {
        self.binding(Box::new(move |node| set_attribute(node, name, value.get().as_deref())))
    }

    pub fn live_class(self, name: &'static str, holds: impl Fn() -> bool + 'static) -> Self {
        self.bind_flag(name, Box::new(holds), |node, name, holds| {
            node.class_list().toggle_with_force(name, holds).ok();
        })
    }

    /// An attribute that is "true" or "false".
    pub fn live_aria(self, name: &'static str, holds: impl Fn() -> bool + 'static) -> Self {
        self.bind_flag(name, Box::new(holds), |node, name, holds| {
            set_attribute(node, name, Some(if holds { "true" } else { "false" }))
        })
    }

    /// A property such as `hidden` or `checked`.
    pub fn live_flag(self, name: &'static str, holds: impl Fn() -> bool + 'static) -> Self {
        self.bind_flag(name, Box::new(holds), |node, name, holds| set_property(node, name, &holds.into()))
    }

    fn bind_flag(
        self,
        name: &'static str,
        holds: Box<dyn Compute<bool>>,
        apply: fn(&web_sys::Element, &str, bool),
    ) -> Self {
        self.binding(Box::new(move |node| apply(node, name, holds.get())))
    }

    /// Ties the value of a field to a state, both ways.
    pub fn editing(self, text: State<String>) -> Self {
        let show = move |node: &web_sys::Element| set_property(node, "value", &text.read().as_str().into());
        self.binding(Box::new(show)).on_node("input", move |node: JsValue| {
            let value = js_sys::Reflect::get(&node, &"value".into());
            text.set(value.ok().and_then(|value| value.as_string()).unwrap_or_default());
        })
    }

    /// Gives the node, which must be of this type, once there is one.
    pub fn node<N: JsCast + 'static>(self, node: State<Option<N>>) -> Self {
        self.binding(Box::new(move |own| node.set(Some(own.clone().unchecked_into()))))
    }
}

/// Setting a value moves the caret, so it is only set if it differs.
fn set_property(node: &web_sys::Element, name: &str, value: &JsValue) {
    let name = name.into();
    if js_sys::Reflect::get(node, &name).as_ref() != Ok(value) {
        js_sys::Reflect::set(node, &name, value).ok();
    }
}

pub(super) struct ElementState {
    pub node: web_sys::Element,
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    listeners: Vec<Listener>,
    bindings: Vec<RenderEffect<()>>,
    children: Option<ViewState>,
}

impl Element {
    pub(super) fn build(mut self) -> ElementState {
        let (tag, bindings) = (self.0.tag, std::mem::take(&mut self.0.bindings));
        let node = document().create_element(tag).unwrap_throw();
        let (attributes, listeners) = Default::default();
        let mut state =
            ElementState { node, tag, attributes, listeners, bindings: Vec::new(), children: None };
        self.rebuild(&mut state);
        for binding in bindings {
            let node = state.node.clone();
            state.bindings.push(RenderEffect::new(move |_| binding(&node)));
        }
        state
    }

    /// A node with bindings has state of its own, such as a value, that another must not inherit.
    pub(super) fn can_reuse(&self, old: &ElementState) -> bool {
        self.0.tag == old.tag && self.0.bindings.is_empty() && old.bindings.is_empty()
    }

    pub(super) fn rebuild(self, state: &mut ElementState) {
        let (Parts { attributes, handlers, children, .. }, node) = (*self.0, &state.node);
        for (name, _) in &state.attributes {
            if attributes.iter().all(|(other, _)| other != name) {
                node.remove_attribute(name).ok();
            }
        }
        for (name, value) in attributes.iter().filter(|new| !state.attributes.contains(new)) {
            node.set_attribute(name, value).ok();
        }
        state.attributes = attributes;
        state.listeners = handlers
            .into_iter()
            .map(|(name, handler)| Listener::new(node, name, move |event| handler.with(event)))
            .collect();
        match (children, &mut state.children) {
            (children, Some(old)) => children.unwrap_or_default().rebuild(old),
            (Some(children), none) => none.insert(children.build()).mount(node, None),
            (None, None) => {}
        }
    }
}
