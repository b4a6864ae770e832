//! The named terms of a move ordering, and a table of their weights.

/// How promising a move is. Only the order matters.
pub type Priority = i32;

/// Weights as a fitter sees them: for each term, one weight for each situation.
pub trait WeightTable: Sized {
    /// The name of each term, and how far to nudge its weights. Terms that vary little get more.
    const TERMS: &[(&str, f64)];

    /// Term by term.
    fn to_vec(&self) -> Vec<Priority>;
    fn from_slice(weights: &[Priority]) -> Self;
}

/// Declares `Terms<T>`, with a field for each term, and `Weights`, which has one `Terms` for each situation. After
/// each name comes its nudge.
macro_rules! terms {
    (situations: $situations:literal, $($(#[$doc:meta])* $term:ident: $nudge:literal,)*) => {
        /// A value for each term.
        #[derive(Clone, Copy, Debug)]
        pub struct Terms<T> {
            $($(#[$doc])* pub $term: T,)*
        }

        impl Terms<$crate::solver::terms::Priority> {
            #[inline(always)]
            pub fn weigh(&self, counts: Terms<u32>) -> $crate::solver::terms::Priority {
                0 $(+ self.$term * counts.$term as $crate::solver::terms::Priority)*
            }
        }

        impl std::ops::Add for Terms<$crate::solver::terms::Priority> {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { $($term: self.$term + other.$term,)* }
            }
        }

        #[derive(Clone, Debug)]
        pub struct Weights([Terms<$crate::solver::terms::Priority>; $situations]);

        impl Weights {
            pub const fn new(table: Terms<[$crate::solver::terms::Priority; $situations]>) -> Self {
                let mut all = [Terms { $($term: 0,)* }; $situations];
                let mut situation = 0;
                while situation < $situations {
                    all[situation] = Terms { $($term: table.$term[situation],)* };
                    situation += 1;
                }
                Self(all)
            }
        }

        impl $crate::solver::terms::WeightTable for Weights {
            const TERMS: &[(&str, f64)] = &[$((stringify!($term), $nudge as f64),)*];

            fn to_vec(&self) -> Vec<$crate::solver::terms::Priority> {
                [$(self.0.map(|weights| weights.$term),)*].concat()
            }

            fn from_slice(weights: &[$crate::solver::terms::Priority]) -> Self {
                let mut rows = weights.as_chunks().0.iter().copied();
                Self::new(Terms { $($term: rows.next().unwrap_or_default(),)* })
            }
        }
    };
}
pub(super) use terms;
