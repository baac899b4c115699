@param io.spsync.app.desktop.store.SavedReplication saved
@param String why
@if(io.spsync.app.desktop.screens.MaskKeyDownload.isOffered(saved))
  <div class="note warn stack">
    <p>${why} Whoever has the key can test guesses against the scrambled values, so keep it from the copy's readers.</p>
    <form method="post" action="masking-key?id=${saved.id()}"><button name="download" value="1">Download the masking key</button></form>
  </div>
@endif
