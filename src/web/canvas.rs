//! The canvas, as winit's window. One whose context is lost is replaced whole.

use std::rc::Rc;
use std::sync::Arc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlCanvasElement, HtmlElement, WebGl2RenderingContext};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::error::OsError;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use super::{Wake, Waker, address, page};
use crate::screen::render::{Gpu, GpuError, Textures};
use crate::window::Display;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Api {
    WebGpu,
    WebGl,
}

pub struct CanvasWindow {
    pub handle: Arc<Window>,
    pub api: Api,
    element: HtmlCanvasElement,
    _on_loss: EventListener,
}

impl CanvasWindow {
    /// Its display comes later, as [`Wake::Connected`].
    pub fn open(
        event_loop: &ActiveEventLoop,
        api: Api,
        textures: Rc<Textures>,
        waker: &Waker,
    ) -> Result<Self, OsError> {
        let element: HtmlCanvasElement = page::create("canvas");
        _ = page::element::<HtmlElement>("stage").append_child(&element);
        let attributes = Window::default_attributes()
            .with_canvas(Some(element.clone()))
            .with_title("tickscope")
            // It would swallow every key, those that reload the page too. `listeners` chooses.
            .with_prevent_default(false)
            // Taking the focus would scroll a reader's page to the iframe.
            .with_active(!address::is_in_an_iframe());
        let handle = Arc::new(event_loop.create_window(attributes)?);

        let window = handle.clone();
        let on_connection = waker.clone();
        spawn_local(async move {
            let display = connect(api, &window, &textures).await;
            on_connection.send(Wake::Connected(display.map(Box::new)));
        });
        let waker = waker.clone();
        let on_loss =
            EventListener::new(&element, "webglcontextlost", move |_| waker.send(Wake::Frame));
        Ok(Self { handle, api, element, _on_loss: on_loss })
    }

    /// winit's is exact, but it comes late, and is wrong where a browser only imitates a phone.
    pub fn size(&self) -> PhysicalSize<u32> {
        let rect = self.element.get_bounding_client_rect();
        let by_layout: PhysicalSize<u32> =
            LogicalSize::new(rect.width(), rect.height()).to_physical(self.handle.scale_factor());
        let by_winit = self.handle.inner_size();
        let agree = by_layout.width.abs_diff(by_winit.width) <= 1
            && by_layout.height.abs_diff(by_winit.height) <= 1;
        if agree { by_winit } else { by_layout }
    }

    /// wgpu hears when WebGPU's device is lost, but not when WebGL's context is.
    pub fn has_lost_its_context(&self) -> bool {
        let context = || self.element.get_context("webgl2").ok().flatten();
        self.api == Api::WebGl
            && context().is_some_and(|context| {
                context.unchecked_into::<WebGl2RenderingContext>().is_context_lost()
            })
    }
}

impl Drop for CanvasWindow {
    fn drop(&mut self) {
        self.element.remove();
    }
}

async fn connect(api: Api, window: &Arc<Window>, textures: &Textures) -> Result<Display, GpuError> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = match api {
        Api::WebGpu if wgpu::util::is_browser_webgpu_supported().await => {
            wgpu::Backends::BROWSER_WEBGPU
        }
        Api::WebGpu => return Err(GpuError::NoAdapter),
        Api::WebGl => wgpu::Backends::GL,
    };
    Display::new(&Gpu::instance(descriptor), window, textures).await
}
