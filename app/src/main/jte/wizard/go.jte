@param io.spsync.app.desktop.wizard.Stage to
@param String label = "Back"
@param String style = "quiet"
@param String name = null
<button class="${style}" name="go" value="${to.page()}" formnovalidate aria-label="${name}">${label}</button>