@param io.spsync.app.desktop.store.SavedReplication saved
@param String why
@if(io.spsync.app.desktop.screens.MaskKeyDownload.isOffered(saved))
  <div class="note warn stack">
    <p>${why} Whoever has the key can test guesses against the scrambled values, so keep it from the copy's readers.</p>
    @template.parts.action(page = "masking-key?id=" + saved.id(), label = "Download the masking key")
  </div>
@endif
