// Lets a slide's fragments step its figure. A fragment says where it takes the search, as data-expansion="3" or
// data-step="Infinity". Working from what is now in view makes going back, and jumping in by a link, right too.
function stepFigure() {
  const slide = Reveal.getCurrentSlide();
  const cues = [...slide.querySelectorAll('.fragment:is([data-step], [data-expansion])')];
  if (cues.length === 0) return;
  const demo = slide.querySelector('tautline-demo');
  const { step = 0, expansion } = cues.findLast((cue) => cue.classList.contains('visible'))?.dataset ?? {};
  if (expansion) demo.seekExpansion(Number(expansion));
  else demo.seek(Number(step));
}

for (const type of ['ready', 'slidechanged', 'fragmentshown', 'fragmenthidden']) Reveal.on(type, stepFigure);
