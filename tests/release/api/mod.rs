//! Every documented public item of release 0.1.0, with its signature. The compiler is the test: a
//! change that would break a program written against that release stops these files from building.

#![allow(dead_code, deprecated, clippy::type_complexity)]

/// Requires traits of each type, besides `Debug`, `Send` and `Sync`, which every released type has.
macro_rules! implements {
    ($($type:ty),+ : [$($bounds:tt)*]) => {
        const _: () = {
            const fn has_traits<T: std::fmt::Debug + Send + Sync + Unpin + $($bounds)*>() {}
            $(has_traits::<$type>();)+
        };
    };
}

/// Requires each function to have a signature, and each variant to have a type.
macro_rules! signatures {
    ($($item:expr => $type:ty;)+) => {
        $(const _: $type = $item;)+
    };
}

/// Requires the named fields of variants that only their own crate can build.
macro_rules! fields {
    ($($enum:ident :: $variant:ident { $($field:ident : $type:ty),+ })+) => {
        $(const _: fn($enum) = |value| {
            if let $enum::$variant { $($field,)+ .. } = value {
                $(let _: $type = $field;)+
            }
        };)+
    };
}

mod analysis;
mod engine;
mod formats;
mod html;
mod print;
mod program;
mod scenarios;
