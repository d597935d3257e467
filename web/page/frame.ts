// Added to a page that is shown in a frame of the playground, and never to one that is downloaded.

// A frame has its parent's address, so a plain link would load the playground, or a website, into it.
addEventListener("click", (event: MouseEvent) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const address = link?.getAttribute("href");
  if (!link || !address || link.download) return;
  if (!address.startsWith("#")) return void Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  event.preventDefault();
  const target = document.getElementById(address.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
});

const style = document.createElement("style");
style.textContent = "main { padding-top: 1rem; } h1 { font-size: 1.6rem; margin-bottom: 0.8rem; }";
document.head.append(style);
