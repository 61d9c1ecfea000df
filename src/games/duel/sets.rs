//! The well-known sets.

pub struct Set {
    /// The name of the set in links.
    pub key: &'static str,
    pub title: &'static str,
    /// Each die's name, the name of its colour, and its faces.
    pub dice: &'static [(&'static str, &'static str, [i64; 6])],
}

pub const SETS: [Set; 5] = [
    Set {
        key: "grime3",
        title: "Grime’s three",
        dice: &[
            ("Red", "red", [3, 3, 3, 3, 3, 6]),
            ("Green", "green", [2, 2, 2, 5, 5, 5]),
            ("Blue", "blue", [1, 4, 4, 4, 4, 4]),
        ],
    },
    Set {
        key: "grime5",
        title: "Grime’s five",
        dice: &[
            ("Red", "red", [4, 4, 4, 4, 4, 9]),
            ("Blue", "blue", [2, 2, 2, 7, 7, 7]),
            ("Olive", "green", [0, 5, 5, 5, 5, 5]),
            ("Yellow", "yellow", [3, 3, 3, 3, 8, 8]),
            ("Magenta", "pink", [1, 1, 6, 6, 6, 6]),
        ],
    },
    Set {
        key: "efron",
        title: "Efron’s four",
        dice: &[
            ("Blue", "blue", [0, 0, 4, 4, 4, 4]),
            ("Orange", "orange", [3, 3, 3, 3, 3, 3]),
            ("Green", "green", [2, 2, 2, 2, 6, 6]),
            ("Red", "red", [1, 1, 1, 5, 5, 5]),
        ],
    },
    Set {
        key: "miwin",
        title: "Miwin’s three",
        dice: &[
            ("Blue", "blue", [1, 2, 5, 6, 7, 9]),
            ("Orange", "orange", [1, 3, 4, 5, 8, 9]),
            ("Green", "green", [2, 3, 4, 6, 7, 8]),
        ],
    },
    Set {
        key: "deventer",
        title: "Van Deventer’s seven",
        dice: &[
            ("Blue", "blue", [2, 2, 14, 14, 17, 17]),
            ("Orange", "orange", [7, 7, 10, 10, 16, 16]),
            ("Green", "green", [5, 5, 13, 13, 15, 15]),
            ("Red", "red", [3, 3, 9, 9, 21, 21]),
            ("Pink", "pink", [1, 1, 12, 12, 20, 20]),
            ("Grey", "grey", [6, 6, 8, 8, 19, 19]),
            ("Yellow", "yellow", [4, 4, 11, 11, 18, 18]),
        ],
    },
];
