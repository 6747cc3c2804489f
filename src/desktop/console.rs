//! On Windows, only a console program makes its shell wait for it, and hands back an exit status. So
//! this is one, and a double-click gives it a console that nobody asked for.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// A console that a shell is using stays.
#[expect(unsafe_code, reason = "the standard library has no call for either")]
pub fn close_if_ours_alone() {
    let mut processes = [0_u32; 2];
    // SAFETY: the list is as long as it is said to be, and leaving a console frees nothing of ours.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}
