package diagnosis

// A Kind identifies a finding independently of its text, which is defined where the finding is created.
type Kind int

const (
	noKind Kind = iota
	note        // shown under Note, and not as a cause

	// Mistakes in the source, or in its submission.
	sourceNotUTF8
	noMain
	mainMisplaced
	extraPublicClass
	missingSibling
	hugeArrays
	wroteFile
	voidMain
	freopen
	prompt
	neverCalled

	// Go's input and output.
	neverFlushed
	exitSkipsFlush
	scannerLimit
	slowScan
	slowScanAfterFullRead

	// Results of a rerun with one change.
	failsOnCRLF
	failsOnMissingNewline
	failsOnNoBreakSpace
	failsOnFullWidthSpace
	failsOnEmptyFirstLine
	noBreakSpaceInAnswer
	emptyLineInAnswer
	mixedStreams
	systemPause
	suggestion

	// Sanitizer reports and crash messages.
	indexOutsideArray
	indexOutsideVariableArray
	outsideArray
	indexOutsideVector
	emptyContainer
	overflow
	divisionByZero
	invalidPointer
	infiniteRecursion
	missingReturn
	invalidBool
	useAfterFree
	otherFault
	failedAssert
	exception
	recursionLimit
	raisedRecursionLimit
	fixedRecursionLimit
	readPastEnd
	readPastEndAfterAnswer

	// Compiler warnings.
	windowsFormat
	formatMismatch
	pointerIntegerMismatch
	emptyBody
	noEffect
	hugeLocalArrays
	uninitializedVariable
	mayNotReturn
	nondeterministic
	nondeterministicOneWarning
	nondeterministicManyWarnings

	// Mistakes in the output.
	spacing
	exactOnlyDifference
	letterCaseMismatch
	punctuationMismatch
	fullWidthMismatch
	leadingZeros
	missingSpaces
	signOfZero
	rounding
	withinTolerance
	integerAsFloat
	extraLines
	extraWords
	lineOrderMismatch
	nonText
	nonTextInWrongOutput
	unexpectedWord
	exitStatus
	neverPrints
	constantOutput
	truncatedOutput

	// Mistakes specific to the maze and the horse.
	faultModelMatch
	invalidRoute
	infiniteLoop
	routeEnumeration
	missingJump
	startIgnored
	wrongOnOneJump
	falseBlock
	blockedJumpEndsLoop
)
