//! Old names in `link`.

use crate::link::{RollLink, RollSetting, Route};

#[doc(hidden)]
#[deprecated(note = "use `RollSetting`")]
pub type GameSetting = RollSetting;

impl RollLink {
    #[doc(hidden)]
    #[deprecated(note = "use `setting`")]
    pub fn game(&self, setting: RollSetting) -> &str {
        self.setting(setting)
    }

    #[doc(hidden)]
    #[deprecated(note = "use `set`")]
    pub fn set_game(&mut self, setting: RollSetting, value: &str) {
        self.set(setting, value);
    }
}

impl Route {
    #[doc(hidden)]
    #[deprecated(note = "use `EVERY`, which can grow")]
    pub const ALL: [Self; 9] = [
        Self::Roll,
        Self::Advantage,
        Self::Exploding,
        Self::Penney,
        Self::Duel,
        Self::Growth,
        Self::Streaks,
        Self::Audit,
        Self::Guide,
    ];
}
