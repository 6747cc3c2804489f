//! How large the window opens, and where.

use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::WindowAttributes;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// A remembered size is kept within these, so that the window opens fit for use.
const LEAST_SIZE: LogicalSize<f64> = LogicalSize::new(640.0, 400.0);
const LARGEST_SIDE: f64 = 4_096.0;
/// winit does not say what part of a monitor is free. This leaves room for the window's frame and
/// title, and for a task bar, or a menu bar and a dock.
const ROOM_AROUND: LogicalSize<f64> = LogicalSize::new(32.0, 112.0);

pub fn fit(
    attributes: WindowAttributes,
    event_loop: &ActiveEventLoop,
    remembered: Option<[u32; 2]>,
) -> WindowAttributes {
    let wanted = remembered.map_or(USUAL_SIZE, |[width, height]| {
        let side = |side: u32, least: f64| f64::from(side).clamp(least, LARGEST_SIDE);
        LogicalSize::new(side(width, LEAST_SIZE.width), side(height, LEAST_SIZE.height))
    });
    let size_of =
        |monitor: &MonitorHandle| monitor.size().to_logical::<f64>(monitor.scale_factor());
    // Wayland has no primary monitor, so the window must fit on any.
    let lowest =
        || event_loop.available_monitors().min_by_key(|monitor| size_of(monitor).height as u32);
    let monitor = event_loop.primary_monitor().or_else(lowest);
    let Some(screen) =
        monitor.as_ref().map(size_of).filter(|screen| screen.height > 2.0 * ROOM_AROUND.height)
    else {
        return attributes.with_inner_size(wanted);
    };
    let width = wanted.width.min(screen.width - ROOM_AROUND.width);
    let size = LogicalSize::new(width, wanted.height.min(screen.height - ROOM_AROUND.height));
    let attributes = attributes.with_inner_size(size);
    // Other systems find a place where it fits. Windows cascades from its primary monitor's corner.
    if !cfg!(windows) {
        return attributes;
    }
    let spare_height = screen.height - ROOM_AROUND.height - size.height;
    attributes
        .with_position(LogicalPosition::new((screen.width - size.width) / 2.0, spare_height / 2.0))
}
