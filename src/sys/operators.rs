//! Operators for types that wrap a number, or a vector of numbers.

/// Implements operators whose result has the type of their left side. After the generic parameters, in brackets, and the type,
/// each has its trait, its method, and a closure.
macro_rules! operators {
    (@ [$($generics:tt)*] $type:ty: $operator:ident $method:ident |$a:ident $(, $b:ident: $right:ty)?| $result:expr) => {
        impl<$($generics)*> std::ops::$operator$(<$right>)? for $type {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "the intrinsics of wasm are safe")]
            fn $method(self $(, $b: $right)?) -> Self {
                let $a = self;
                $result
            }
        }
    };
    ($generics:tt $type:ty: $($operator:ident $method:ident |$a:ident $(, $b:ident: $right:ty)?| $result:expr;)*) => {
        $($crate::sys::operators!(@ $generics $type: $operator $method |$a $(, $b: $right)?| $result);)*
    };
}

pub(crate) use operators;
