//! Heuristics mostly count bits, and a plain x86-64 build may not assume the instruction that does it.

/// Runs `work`, which must be inlined, with that instruction if the processor has it. A search with
/// `threat` gains about a tenth in speed.
#[inline(always)]
pub fn with_fast_counts<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has the one feature that `run` asks for.
        return unsafe { run(work) };
    }
    work()
}
