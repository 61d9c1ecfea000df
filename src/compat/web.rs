//! Old names in `web`.

#[doc(hidden)]
#[deprecated(note = "use `worker::serve`")]
pub fn serve() {
    crate::worker::serve();
}
