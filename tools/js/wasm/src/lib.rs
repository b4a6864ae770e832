//! A [`Session`] as a wasm module that needs no generated glue. `../src/wasm.js` is the other side.
//!
//! The host calls [`input`], writes that many bytes at the address it gets, and then calls [`run`], [`load_book`] or
//! [`load_network`].

use std::{cell::RefCell, ops::ControlFlow};

use fourfall::{Book, Network, Session};

#[link(wasm_import_module = "host")]
// SAFETY: the host only reads, and wasm checks every address.
unsafe extern "C" {
    /// Takes one line of output, in UTF-8, and answers other than 0 to stop the search.
    safe fn output(start: *const u8, length: usize) -> u32;
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
}

fn print(line: &str) -> ControlFlow<()> {
    if output(line.as_ptr(), line.len()) == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Makes room for the next call's input, and says where.
#[unsafe(no_mangle)]
pub extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|bytes| {
        *bytes = vec![0; length];
        bytes.as_mut_ptr()
    })
}

/// Runs the input as commands.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    _ = SESSION.with_borrow_mut(|session| session.run(&String::from_utf8_lossy(&INPUT.take()), print));
}

/// Takes the input as a book file, and says whether it is a sound one.
#[unsafe(no_mangle)]
pub extern "C" fn load_book() -> bool {
    let Ok(book) = Book::from_bytes(INPUT.take()) else { return false };
    SESSION.with_borrow_mut(|session| session.engine_mut().set_book(Some(book)));
    true
}

/// Takes the input as the file of a network that is not built in, and says whether it is sound.
#[unsafe(no_mangle)]
pub extern "C" fn load_network() -> bool {
    let Ok(network) = Network::from_bytes(&INPUT.take()) else { return false };
    network.supply();
    // This drops what was searched without it.
    SESSION.with_borrow_mut(|session| session.engine_mut().set_network(None));
    true
}

/// Prints what `fourfall bench` does, but for the speed.
#[unsafe(no_mangle)]
pub extern "C" fn bench() {
    let total = fourfall::internal::bench(|line| {
        _ = print(line);
        Ok(())
    });
    _ = print(&total.map_or_else(|error| format!("error {error}"), |nodes| format!("{nodes} nodes")));
}
