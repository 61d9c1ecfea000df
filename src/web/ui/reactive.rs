//! Signals, memos and effects. Every handle is `Copy`, and lives as long as the view or effect that made it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use leptos::prelude::{ArcMemo, ArcRwSignal, Effect, Get, Set, on_cleanup, untrack};
use send_wrapper::SendWrapper;

type Shared = Rc<dyn Any>;

/// A closure to keep in a box. `dyn Fn` would bring three ways to call it.
pub(super) trait Compute<T> {
    fn get(&self) -> T;
}

impl<T, F: Fn() -> T> Compute<T> for F {
    fn get(&self) -> T {
        self()
    }
}

/// The same, with an argument.
pub(super) trait Handle<A, T = ()> {
    fn with(&self, argument: A) -> T;
}

impl<A, T, F: Fn(A) -> T> Handle<A, T> for F {
    fn with(&self, argument: A) -> T {
        self(argument)
    }
}

fn typed<T: 'static>(value: Shared) -> Rc<T> {
    value.downcast().unwrap_or_else(|_| unreachable!("a handle has the type of its value"))
}

fn are_equal<T: PartialEq + 'static>(a: &Shared, b: &Shared) -> bool {
    typed::<T>(a.clone()) == typed(b.clone())
}

struct Access {
    read: Box<dyn Compute<Shared>>,
    write: Box<dyn Handle<Shared>>,
}

thread_local! {
    static SLOTS: RefCell<HashMap<Slot, Rc<Access>>> = RefCell::default();
    static LATEST: Cell<Slot> = const { Cell::new(Slot(0)) };
}

/// One word, since every closure of a view holds several.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot(u32);

impl Slot {
    fn new(read: Box<dyn Compute<Shared>>, write: Box<dyn Handle<Shared>>) -> Self {
        let slot = Self(LATEST.get().0.wrapping_add(1));
        LATEST.set(slot);
        SLOTS.with_borrow_mut(|slots| slots.insert(slot, Rc::new(Access { read, write })));
        // What it holds is dropped outside the borrow, since that may drop other slots.
        on_cleanup(move || drop(SLOTS.with_borrow_mut(|slots| slots.remove(&slot))));
        slot
    }

    fn derived(read: Box<dyn Compute<Shared>>) -> Self {
        Self::new(read, Box::new(drop))
    }

    fn constant(value: Shared) -> Self {
        Self::derived(Box::new(move || value.clone()))
    }

    fn signal(value: Shared) -> Self {
        let writer = ArcRwSignal::new(SendWrapper::new(value));
        let reader = writer.clone();
        Self::new(
            Box::new(move || reader.get().take()),
            Box::new(move |value| writer.set(SendWrapper::new(value))),
        )
    }

    fn memo(
        compute: Box<dyn Handle<Option<Shared>, Shared>>,
        are_equal: fn(&Shared, &Shared) -> bool,
    ) -> Self {
        let compute = SendWrapper::new(compute);
        let memo = ArcMemo::new_owning(move |before: Option<SendWrapper<Shared>>| {
            let before = before.map(SendWrapper::take);
            let value = compute.with(before.clone());
            let is_new = before.is_none_or(|before| !are_equal(&before, &value));
            (SendWrapper::new(value), is_new)
        });
        Self::derived(Box::new(move || memo.get().take()))
    }

    fn lens(self, write: Box<dyn Handle<Shared>>) -> Self {
        Self::new(Box::new(move || self.read()), write)
    }

    /// `None` once its owner is gone.
    fn access(self) -> Option<Rc<Access>> {
        SLOTS.with_borrow(|slots| slots.get(&self).cloned())
    }

    fn read(self) -> Shared {
        self.access().expect("a value is read only while its owner lives").read.get()
    }

    fn peek(self) -> Option<Shared> {
        let access = self.access()?;
        Some(untracked(|| access.read.get()))
    }

    fn write(self, value: Shared) {
        if let Some(access) = self.access() {
            access.write.with(value);
        }
    }
}

/// Something that changes. Whatever reads it is run again when it does.
pub struct Value<T>(Slot, PhantomData<fn() -> T>);

/// A value that can also be set.
pub struct State<T>(Value<T>);

/// Something to keep and to change, which nothing follows.
pub struct Stored<T>(Value<RefCell<T>>);

macro_rules! copyable {
    ($($handle:ident),*) => {$(
        impl<T> Copy for $handle<T> {}

        impl<T> Clone for $handle<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}
copyable!(Value, State, Stored);

impl<T: 'static> Value<T> {
    pub fn constant(value: T) -> Self {
        Self(Slot::constant(Rc::new(value)), PhantomData)
    }

    /// Worked out at every reading.
    pub fn derived(compute: impl Fn() -> T + 'static) -> Self {
        Self(Slot::derived(Box::new(move || Rc::new(compute()) as Shared)), PhantomData)
    }

    /// Worked out when what it reads changes. Its own readers are left alone if it comes out the same.
    pub fn memo(compute: impl Fn() -> T + 'static) -> Self
    where
        T: PartialEq,
    {
        Self(Slot::memo(Box::new(move |_| Rc::new(compute()) as Shared), are_equal::<T>), PhantomData)
    }

    /// A memo that is given its previous value.
    pub fn folded(compute: impl Fn(Option<&T>) -> T + 'static) -> Self
    where
        T: PartialEq,
    {
        let next = move |before: Option<Shared>| Rc::new(compute(before.map(typed).as_deref())) as Shared;
        Self(Slot::memo(Box::new(next), are_equal::<T>), PhantomData)
    }

    pub fn read(self) -> Rc<T> {
        typed(self.0.read())
    }

    pub fn get(self) -> T
    where
        T: Clone,
    {
        T::clone(&self.read())
    }

    /// Reads it without following it. `None` once its owner is gone.
    pub fn peek(self) -> Option<Rc<T>> {
        self.0.peek().map(typed)
    }
}

impl<T: 'static> State<T> {
    pub fn new(value: T) -> Self {
        Self(Value(Slot::signal(Rc::new(value)), PhantomData))
    }

    /// A part of some other state, or another way of putting it.
    pub fn lens(read: impl Fn() -> T + 'static, write: impl Fn(T) + 'static) -> Self
    where
        T: Clone + PartialEq,
    {
        let write = move |value| write(T::clone(&typed(value)));
        Self(Value(Value::memo(read).0.lens(Box::new(write)), PhantomData))
    }

    /// Does nothing once its owner is gone.
    pub fn set(self, value: T) {
        self.0.0.write(Rc::new(value));
    }

    /// Leaves its readers alone if it has this value already.
    pub fn settle(self, value: T)
    where
        T: PartialEq,
    {
        if self.peek().as_deref() != Some(&value) {
            self.set(value);
        }
    }

    pub fn update(self, change: impl FnOnce(&mut T))
    where
        T: Clone,
    {
        if let Some(mut value) = self.peek() {
            change(Rc::make_mut(&mut value));
            self.0.0.write(value);
        }
    }
}

impl<T: Default + 'static> Default for State<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for State<T> {
    type Target = Value<T>;

    fn deref(&self) -> &Value<T> {
        &self.0
    }
}

/// `field!(link.bell)`: one field of the state `link`.
macro_rules! field {
    ($state:ident . $field:ident) => {
        $crate::web::ui::State::lens(
            move || Clone::clone(&$state.read().$field),
            move |value| $state.update(|whole| whole.$field = value),
        )
    };
}
pub(crate) use field;

impl<T: 'static> Stored<T> {
    pub fn new(value: T) -> Self {
        Self(Value::constant(RefCell::new(value)))
    }

    pub fn with<U>(self, visit: impl FnOnce(&mut T) -> U) -> U {
        visit(&mut self.0.read().borrow_mut())
    }

    pub fn replace(self, value: T) -> T {
        self.0.read().replace(value)
    }

    pub fn get(self) -> T
    where
        T: Clone,
    {
        self.with(|value| value.clone())
    }
}

/// Keeps a timer or a listener alive for as long as the view or effect that made it.
pub fn hold<T: 'static>(value: T) {
    Value::constant(value);
}

/// Runs soon, and again whenever what it read changes. It is for the outside world: canvas, address, storage.
pub fn effect(run: impl Fn() + 'static) {
    fn start(run: Box<dyn Compute<()>>) {
        Effect::new(move || run.get());
    }
    start(Box::new(run));
}

/// Acts at each change of one value, whatever else the action reads.
pub fn on_change<T>(value: Value<T>, act: impl Fn() + 'static) {
    fn start(slot: Slot, act: Box<dyn Compute<()>>) {
        let has_run = Cell::new(false);
        effect(move || {
            slot.read();
            if has_run.replace(true) {
                untracked(|| act.get());
            }
        });
    }
    start(value.0, Box::new(act));
}

/// What is read here is not followed.
pub fn untracked<T>(compute: impl Fn() -> T) -> T {
    fn run(action: &dyn Compute<()>) {
        untrack(|| action.get());
    }
    let value = Cell::new(None);
    run(&|| value.set(Some(compute())));
    value.into_inner().expect("it has just run")
}
