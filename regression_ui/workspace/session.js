// Streamlit adds a history entry for each change of the link, which would trap the Back button.
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
};

// Tabs share their cookies, so each one sets its own token again just before it is refreshed.
export default function ({ data }) {
  const remember = () => {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    document.cookie = `${data.name}=${data.token}; Path=/; SameSite=Strict${secure}`;
  };
  remember();
  window.addEventListener("pagehide", remember);
  return () => window.removeEventListener("pagehide", remember);
}
