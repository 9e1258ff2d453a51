// What was typed, kept in this browser. Each entry of the menu has its own, so that none costs another's.
const drafts = {
  key: name => `puzzlelib ${new URL(".", location).pathname} ${name}`,

  get(name) {
    try {
      return JSON.parse(localStorage.getItem(this.key(name)));
    } catch {
      return null;
    }
  },

  // Returns whether the browser allowed it.
  set(name, value) {
    try {
      localStorage.setItem(this.key(name), JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
