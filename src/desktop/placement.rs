//! How large the window opens, and where.

use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::WindowAttributes;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// winit does not say what part of a monitor is free. This leaves room for the window's frame and
/// title, and for a task bar, or a menu bar and a dock.
const ROOM_AROUND: LogicalSize<f64> = LogicalSize::new(32.0, 112.0);

pub fn fit(attributes: WindowAttributes, event_loop: &ActiveEventLoop) -> WindowAttributes {
    let size_of =
        |monitor: &MonitorHandle| monitor.size().to_logical::<f64>(monitor.scale_factor());
    // Wayland has no primary monitor, so the window must fit on any.
    let lowest =
        || event_loop.available_monitors().min_by_key(|monitor| size_of(monitor).height as u32);
    let monitor = event_loop.primary_monitor().or_else(lowest);
    let Some(screen) =
        monitor.as_ref().map(size_of).filter(|screen| screen.height > 2.0 * ROOM_AROUND.height)
    else {
        return attributes.with_inner_size(USUAL_SIZE);
    };
    let size = LogicalSize::new(
        USUAL_SIZE.width.min(screen.width - ROOM_AROUND.width),
        USUAL_SIZE.height.min(screen.height - ROOM_AROUND.height),
    );
    let attributes = attributes.with_inner_size(size);
    // Other systems find a place where it fits. Windows cascades from its primary monitor's corner.
    if !cfg!(windows) {
        return attributes;
    }
    let spare_height = screen.height - ROOM_AROUND.height - size.height;
    attributes
        .with_position(LogicalPosition::new((screen.width - size.width) / 2.0, spare_height / 2.0))
}
