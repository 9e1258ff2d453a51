// Each stepper reports its height, which depends on its width.
addEventListener("message", ({ source, data }) => {
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source && data.height) {
      frame.style.height = `${Math.ceil(data.height)}px`;
    }
  }
});

// A picture shrinks only while its text can be read. After that, it scrolls.
document.addEventListener("load", ({ target }) => {
  if (target.matches?.(".scrolls img")) target.style.minWidth = `${target.naturalWidth * 0.7}px`;
}, true);

// Phones hide their scroll bars, so say it in words.
function markScrolling() {
  for (const box of document.querySelectorAll(".scrolls")) {
    box.parentElement.classList.toggle("wider", box.scrollWidth > box.clientWidth + 8);
  }
}
for (const event of ["load", "resize", "toggle"]) addEventListener(event, markScrolling, true);
