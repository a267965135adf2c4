! Calls MPL from Fortran:
!
!     gfortran -c from_fortran.f90
!     mplc from_fortran.o smooth.m -lgfortran -o from_fortran
program from_fortran
    use, intrinsic :: iso_c_binding, only: c_double, c_int
    implicit none

    interface
        subroutine mpl_set_shape(width, height) bind(c)
            import :: c_int
            integer(c_int), value :: width, height
        end subroutine

        subroutine smooth(grid, steps) bind(c)
            import :: c_double, c_int
            real(c_double), intent(inout) :: grid(*)
            integer(c_int), value :: steps
        end subroutine
    end interface

    ! Fortran's first subscript varies fastest, so it runs along a row of PEs.
    real(c_double) :: grid(9, 6) = 0

    grid(4, 3) = 1000
    call mpl_set_shape(size(grid, 1), size(grid, 2))
    call smooth(grid, 4)
    print '(9f7.1)', grid
end program
