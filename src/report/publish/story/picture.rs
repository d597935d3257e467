//! The pictures that a story shows.

use super::ReadPicture;
use crate::report::publish::document::Image;
use percent_encoding::percent_decode_str;
use roxmltree::{Document, ParsingOptions};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// A picture from the web would not show offline, so it is `None`, and becomes a link.
pub fn load(address: &str, read_picture: ReadPicture) -> Result<Option<Image>, String> {
    if address.contains(':') || address.starts_with("//") {
        return Ok(None);
    }
    let path = address.split(['?', '#']).next().unwrap_or_default();
    let path = percent_decode_str(path).decode_utf8_lossy();
    let typed = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let Some(extension) = Image::EXTENSIONS.into_iter().find(|known| *known == typed) else {
        return Err(format!(
            "the picture {address} must end in one of {}",
            Image::EXTENSIONS.join(", ")
        ));
    };
    let mut bytes = read_picture(&path)?;
    if extension == "svg" {
        let svg = standing_alone(bytes)
            .map_err(|cause| format!("the picture {path} is not an SVG drawing: {cause}"))?;
        bytes = svg.into_bytes();
    }
    Ok(Some(Image { extension, bytes }))
}

/// An SVG cut from a web page declares no namespaces, and nothing shows it as a file without them.
fn standing_alone(bytes: Vec<u8>) -> Result<String, String> {
    let mut svg = String::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    if svg.contains(" xlink:") && !svg.contains("xmlns:xlink") {
        svg = svg.replacen("<svg", &format!("<svg xmlns:xlink=\"{XLINK}\""), 1);
    }
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let drawing = Document::parse_with_options(&svg, options).map_err(|error| error.to_string())?;
    let root = drawing.root_element();
    let start = root.range().start;
    match (root.tag_name().name(), root.tag_name().namespace()) {
        ("svg", Some(SVG)) => {}
        ("svg", None) => svg.insert_str(start + "<svg".len(), &format!(" xmlns=\"{SVG}\"")),
        _ => return Err("it does not begin with <svg>".into()),
    }
    Ok(svg)
}
