; The Windows installer: for one user, with no administrator. build-windows.sh packs it.
; Shipyard-VERSION-setup.exe /S installs without a question, and /D=FOLDER chooses where.
Target amd64-unicode
!cd ../..
!searchparse /file shipyard_gui/__init__.py '__version__ = "' VERSION '"'
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Shipyard"
!define FILE_KEY "Software\Classes\Shipyard.File"
!define OPEN_WITH_KEY "Software\Classes\.toml\OpenWithProgids"
!define LEAST_WINDOWS_BUILD 17763 ; Windows 10, version 1809: Qt needs it

Name Shipyard
OutFile "dist/Shipyard-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Shipyard"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32
AllowSkipFiles off
BrandingText "Shipyard ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Shipyard
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Shipyard installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Shipyard authors"

!include FileFunc.nsh
!include Integration.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define MUI_ICON build/icons/shipyard.ico
!define MUI_UNICON build/icons/shipyard.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP build/icons/installer.bmp
!define MUI_WELCOMEPAGE_TITLE "Shipyard ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Design starships, print their sheets and fight their battles.$\n$\n\
    This installs Shipyard for you alone, and adds it to the Start menu. It needs no \
    administrator.$\n$\nAn older Shipyard is replaced. Your ships, battles and settings stay."
!define MUI_FINISHPAGE_TITLE "Shipyard is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu.$\n$\n\
    For your first fight, click a sample battle and press Enter."
!define MUI_FINISHPAGE_RUN "$INSTDIR\shipyard.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open Shipyard now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your ships, battles, autosaves and \
    settings stay where they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be written to. Removing its libraries would end the user's battle.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Shipyard is running. Save your work and close it, then choose Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what we put there: the user may have saved files of their own in the folder.
!macro RemoveProgram
    !insertmacro WaitUntilClosed shipyard.exe
    !insertmacro WaitUntilClosed shipyard-cli.exe
    ${If} ${FileExists} "$INSTDIR\_internal\shipyard_gui"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "$INSTDIR\shipyard.exe"
    Delete "$INSTDIR\shipyard-cli.exe"
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} ${LEAST_WINDOWS_BUILD}
        MessageBox MB_ICONSTOP "Shipyard needs Windows 10 (version 1809) or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath $INSTDIR
    File /r dist/Shipyard/*
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Shipyard.lnk" "$INSTDIR\shipyard.exe"

    ; Offered under Open With, without taking .toml files from another program.
    WriteRegStr HKCU "${OPEN_WITH_KEY}" Shipyard.File ""
    WriteRegStr HKCU "${FILE_KEY}" "" "Shipyard ship or battle"
    WriteRegStr HKCU "${FILE_KEY}\DefaultIcon" "" "$INSTDIR\shipyard.exe,0"
    WriteRegStr HKCU "${FILE_KEY}\shell\open\command" "" '"$INSTDIR\shipyard.exe" "%1"'
    ${NotifyShell_AssocChanged}

    ${GetSize} $INSTDIR /S=0K $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Shipyard
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\shipyard.exe,0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Shipyard authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Shipyard.lnk"
    DeleteRegValue HKCU "${OPEN_WITH_KEY}" Shipyard.File
    DeleteRegKey HKCU "${FILE_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${NotifyShell_AssocChanged}
SectionEnd
