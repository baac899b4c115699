@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.screens.ListGroup group
<span class="pill ${group.worst().state().tone()}">${group.worst().state().label()}@if(group.alike() < group.lists().size()): ${Formats.number(group.alike())} of ${Formats.number(group.lists().size())}@endif</span>
