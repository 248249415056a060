// Sends a browser that could not draw a board to a page that says so. It is not a module, and uses old syntax alone.

if (!(window.HTMLDialogElement && Array.prototype.findLastIndex)) location.replace("/old-browser");
