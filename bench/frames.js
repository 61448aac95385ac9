// Clicks through a solution, and counts the frames from each click until its effect is drawn.
async (solution) => {
  const waitForFrame = () => new Promise(requestAnimationFrame);
  const waitMilliseconds = (milliseconds) =>
    new Promise((resolve) => setTimeout(resolve, milliseconds));
  const findCard = (name) => document.querySelector(`button[data-card="${name}"]`);
  const samples = { selections: [], moves: [], saves: [] };
  const measureClick = async (name, conditions) => {
    await waitForFrame();
    await waitMilliseconds(0);
    const start = performance.now();
    findCard(name).click();
    const pending = new Map(Object.entries(conditions));
    for (let frames = 1; pending.size; frames++) {
      await waitForFrame();
      for (const [kind, isDrawn] of pending) {
        if (!isDrawn()) continue;
        samples[kind].push({ frames, milliseconds: performance.now() - start });
        pending.delete(kind);
      }
    }
  };
  for (const [index, [first, second]] of solution.entries()) {
    await measureClick(first, { selections: () => findCard(first).ariaPressed === "true" });
    await measureClick(second, {
      moves: () => !findCard(first) && !findCard(second),
      // The score comes from Python, so the move has been committed.
      saves: () => document.querySelector("#score").textContent === `Score ${2 * index + 2}`,
    });
    await waitMilliseconds(230);
  }
  return samples;
};
