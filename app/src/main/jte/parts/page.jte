@import gg.jte.Content
@param String title
@param String poll = null
@param Content body
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · SPSync</title>
  <link rel="icon" href="icon.svg">
  <link rel="stylesheet" href="app.css">
  <script src="app.js" defer></script>
</head>
<body data-poll="${poll}">
<a class="skip" href="#main">Skip to content</a>
<header class="bar">
  <a class="brand" href="./"><img src="icon.svg" alt="" width="26" height="26">SPSync</a>
  <a href="./">Replications</a>
  <span class="muted end">Runs on this computer. Only reads SharePoint.</span>
</header>
<p id="offline" role="alert" hidden>The app has stopped. Start it again, and open the link that it prints.</p>
<main id="main">${body}</main>
</body>
</html>
