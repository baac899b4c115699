@param io.spsync.app.desktop.screens.UseScreens.Latest latest
@template.replication.heading(status = latest.status())
@template.replication.downloadRemarks(remarks = latest.remarks())
