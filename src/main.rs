#[global_allocator]
static ALLOCATOR: winproof::CappedAllocator = winproof::CappedAllocator;

fn main() -> std::process::ExitCode {
    winproof::main()
}
